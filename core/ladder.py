"""The words of the ladder. Its rules are in `promotion`."""

from enum import StrEnum


class Phase(StrEnum):
    SHADOW = "shadow"
    SUGGEST = "suggest"
    SEND = "send"

    @property
    def height(self) -> int:
        return list(Phase).index(self)


class Mode(StrEnum):
    """Where one draft goes."""

    SHADOW = "shadow"
    SUGGEST = "suggest"
    HELD_BACK = "held_back"  # A Suggest draft of an intent in Send, so that measuring goes on.
    SEND = "send"


class Fate(StrEnum):
    """What became of a draft."""

    OPEN = "open"
    ANSWERED = "answered"
    DISCARDED = "discarded"
    IGNORED = "ignored"
    AUTOMATIC = "automatic"
    WITHDRAWN = "withdrawn"  # Overtaken, or never shown in Gmail: the team had no fair chance to judge it.


class Cause(StrEnum):
    """Why an intent changed phase."""

    EARNED = "earned"
    FLAGGED = "flagged"
    DEMOTED = "demoted"
    SPOT_CHECKS = "spot_checks"
    NEW_AUTHOR = "new_author"
    RESET = "reset"
    ROLLBACK = "rollback"
