"""The outcome of sorting."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from core.intents import OUT_OF_SCOPE


class Decider(StrEnum):
    """Each has a text in the catalogue under `decided_by.`."""

    RULE = "rule"
    PHRASE = "phrase"
    BUILT_IN = "built_in"
    AGENT = "agent"


class Reason(StrEnum):
    """Besides these, a decision's reason can be a `Topic`, or what the agent's client raised."""

    RECOGNISED = "recognised"
    LOW_CONFIDENCE = "low_confidence"
    NOT_IN_SCOPE = "not_in_scope"
    PARTLY_OUT_OF_SCOPE = "partly_out_of_scope"
    SEVERAL_INTENTS = "several_intents"
    NOTHING_ASKED = "nothing_asked"
    NO_ANCHOR = "no_anchor"
    UNSEEN_THREAD = "unseen_thread"
    LONG_MAIL = "long_mail"


@dataclass(frozen=True, kw_only=True)
class Decision:
    intent: str  # `out_of_scope` when a person gets the mail.
    best: str = ""  # The best guess within scope. Empty if no classifier made one.
    confidence: float  # That the whole mail is `best`. A rule that stops a mail is certain.
    reason: str  # Has a text in the catalogue under `why.`.
    decided_by: Decider
    detail: str = ""  # The phrase that matched, or the sentence in doubt. That is mail text: never log it.
    anchor: str = ""
    tokens: int = 0


@dataclass(frozen=True, kw_only=True)
class Guess:
    """What a classifier makes of a mail, before the threshold."""

    best: str
    confidence: float
    decided_by: Decider
    objection: str | None = None  # A reason to hand the mail over, whatever the confidence.
    detail: str = ""
    tokens: int = 0

    def decide(self, min_confidence: float) -> Decision:
        doubt = self.objection or (Reason.LOW_CONFIDENCE if self.confidence < min_confidence else None)
        return Decision(
            intent=OUT_OF_SCOPE if doubt else self.best,
            best=self.best,
            confidence=self.confidence,
            reason=doubt or Reason.RECOGNISED,
            decided_by=self.decided_by,
            detail=self.detail,
            tokens=self.tokens,
        )


class Classifier(Protocol):
    def guess(self, subject: str, text: str) -> Guess: ...
