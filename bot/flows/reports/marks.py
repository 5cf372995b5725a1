"""What one mail counts for."""

import math
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from bot.flows.trust.evidence import trial_of
from core.intents import OUT_OF_SCOPE
from core.ladder import Mode
from core.tasks import Action, Refusal
from storage.figures import Dossier
from storage.tables import Draft, MailKind

BINS = 1001
NO_INTENT = ""
_REFUSALS = frozenset(Refusal)
_BINS_PER_E_FOLD = 50  # Makes each bin of a wait 2% wide.


class Count(StrEnum):
    MAILS = "mails"
    MACHINE = "machine"
    TOKENS = "tokens"
    JUDGED = "judged"
    BAD = "bad"
    OUTCOME = "outcome"  # These three are kept by kind, as "outcome.automatic".
    HANDOVER = "handover"
    REFUSAL = "refusal"


class Spread(StrEnum):
    DISTANCE = "distance"
    SHADOW_DISTANCE = "shadow_distance"  # Apart: the team wrote that reply without the draft.
    WAIT = "wait"

    def bin(self, value: float) -> int:
        position = math.log1p(value) * _BINS_PER_E_FOLD if self is Spread.WAIT else value * 1000
        return min(round(position), BINS - 1)

    def value_at(self, position: float) -> float:
        """The value that a bin stands for."""
        return math.expm1(position / _BINS_PER_E_FOLD) if self is Spread.WAIT else position / 1000


class Outcome(StrEnum):
    """Every customer's mail has exactly one."""

    AUTOMATIC = "automatic"
    OUT_OF_SCOPE = "out_of_scope"
    HANDED_OVER = "handed_over"
    SHADOW = "shadow"
    SUGGEST = "suggest"
    HELD_BACK = "held_back"
    STOPPED = "stopped"
    TEAM_FIRST = "team_first"
    UNDER_WAY = "under_way"


class Mark(NamedTuple):
    intent: str
    name: str
    amount: int  # For a spread: its bin.


def marks_of(dossier: Dossier) -> Iterator[Mark]:
    mail, intent = dossier.mail, dossier.mail.intent or NO_INTENT
    if mail.kind is MailKind.MACHINE:
        yield Mark(NO_INTENT, Count.MACHINE, 1)
    if mail.kind is not MailKind.CUSTOMER:
        return
    outcome = _outcome(dossier)
    yield Mark(intent, Count.MAILS, 1)
    yield Mark(intent, f"{Count.OUTCOME}.{outcome}", 1)
    if mail.tokens:
        yield Mark(intent, Count.TOKENS, mail.tokens)
    if outcome is Outcome.HANDED_OVER:
        yield Mark(intent, f"{Count.HANDOVER}.{mail.handover}", 1)
    if mail.closed_at and not mail.closed_by:
        waited = max(0, (mail.closed_at - mail.received_at).total_seconds())
        yield Mark(intent, Spread.WAIT, Spread.WAIT.bin(waited))
    yield from (Mark(intent, f"{Count.REFUSAL}.{one}", 1) for one in dossier.results if one in _REFUSALS)
    for draft in dossier.drafts:
        yield from _of_draft(draft)


def _of_draft(draft: Draft) -> Iterator[Mark]:
    """A draft stays with the intent that wrote it, also when its mail is given another."""
    trial, in_shadow = trial_of(draft), draft.mode is Mode.SHADOW
    if (trial.rated or trial.bad) if in_shadow else trial.judged:
        yield Mark(draft.intent, Count.JUDGED, 1)
    if trial.bad:
        yield Mark(draft.intent, Count.BAD, 1)
    if draft.distance is not None:
        spread = Spread.SHADOW_DISTANCE if in_shadow else Spread.DISTANCE
        yield Mark(draft.intent, spread, spread.bin(draft.distance))


def _outcome(dossier: Dossier) -> Outcome:
    mail, draft = dossier.mail, dossier.drafts[-1] if dossier.drafts else None
    if mail.answered_automatically:
        return Outcome.AUTOMATIC
    if mail.intent == OUT_OF_SCOPE:
        return Outcome.OUT_OF_SCOPE
    if mail.handover:
        return Outcome.HANDED_OVER
    if draft and draft.mode is not Mode.SEND:
        return Outcome.STOPPED if Action.SEND in dossier.actions else Outcome(draft.mode)
    return Outcome.TEAM_FIRST if mail.closed_at else Outcome.UNDER_WAY
