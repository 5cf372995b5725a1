"""What a team has taught the bot about sorting."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Phrase:
    """An admin added or removed a phrase. A shipped phrase can be removed too."""

    target: str  # An intent or a rule topic.
    text: str
    added: bool


@dataclass(frozen=True)
class Example:
    """The team gave a mail another intent, which may be `out_of_scope`."""

    text: str
    intent: str
    approved: bool  # As free of customer details. No other example may reach the agent.


@dataclass(frozen=True)
class Lessons:
    """Both oldest first."""

    phrases: tuple[Phrase, ...] = ()
    examples: tuple[Example, ...] = ()
