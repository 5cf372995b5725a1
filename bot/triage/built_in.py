"""The classifier that needs no key: one clause must ask for an intent, and no other for anything else."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.rules import is_reply
from bot.triage.clauses import clauses
from bot.triage.cues import describe, warnings
from bot.triage.decision import Decider, Guess, Reason
from bot.triage.learner import Matrix
from bot.triage.training import BUSINESS, CONTEXT, stems, training_for
from core.intents import Intent
from core.lessons import Example

Mask = NDArray[np.bool_]


class Signs(NamedTuple):
    """What speaks for and against a mail being its best intent and nothing else."""

    whole: float  # That intent's lead over all but context, with the mail read as one text.
    support: float  # Its highest score in one clause.
    odd: float  # The largest lead of anything else, in one clause.
    weakest: float  # The score, as that intent or as context, of the least familiar clause.
    foreign: float  # Grows with the words that only examples of other things have.
    unknown: float  # Grows with the words that no example has.
    warned: float  # Grows with the warning cues.


# A logistic regression on labelled mails. `python -m bench.sorting` fits it again.
WEIGHTS = Signs(whole=2.8, support=0.1, odd=-1.1, weakest=0.1, foreign=-1.2, unknown=-0.1, warned=-1.0)
BIAS = -0.2

# A clause with this lead for something else hands the mail over, however low the threshold is set.
_VETO = 0.25
# Beyond this, a clause is simply harmless.
_HARMLESS = 0.4


class Reading(NamedTuple):
    best: str
    signs: Signs
    objection: Reason | None
    doubtful: str  # The clause that the objection is about.


class BuiltIn:
    def __init__(self, intents: Mapping[str, Intent], corrections: Sequence[Example]) -> None:
        self._training = training_for(intents, corrections)
        self._labels = np.array(self._training.learner.labels)
        # An intent that the company removed is still recognised, as something for a person.
        self._in_scope = np.isin(self._labels, list(intents))
        self._context = self._labels == CONTEXT
        self._all_stems = frozenset[str]().union(*self._training.stems.values())

    def guess(self, subject: str, text: str) -> Guess:
        reading = self.read(subject, text)
        odds = BIAS + sum(weight * sign for weight, sign in zip(WEIGHTS, reading.signs, strict=True))
        return Guess(
            best=reading.best,
            confidence=1 / (1 + math.exp(-odds)),
            decided_by=Decider.BUILT_IN,
            objection=reading.objection,
            detail=reading.doubtful,
        )

    def is_harmless(self, parts: Sequence[str], intent: str) -> bool:
        """Whether each clause is context or more of this intent, without a warning."""
        harmless = self._context | (self._labels == intent)
        alarmed = any(self._warnings(part, intent) for part in parts)
        return not parts or (
            not alarmed and bool((_lead(self._scores(parts), harmless, ~harmless) > 0).all())
        )

    def read(self, subject: str, text: str) -> Reading:
        # A reply's subject is an older mail's: it can warn, but it asks nothing.
        fresh = "" if is_reply(subject) else subject
        parts = clauses(text) or [fresh]
        scores = self._scores([f"{fresh} {text}", subject, *parts])
        whole, title, body = scores[0], scores[1], scores[2:]
        index = int(np.where(self._in_scope, whole + body.max(axis=0), -np.inf).argmax())
        best = str(self._labels[index])
        own = self._labels == best
        harmless = own | self._context
        # A subject may name another everyday thing, and our own ("Your order") reads like a supplier's.
        calm = self._in_scope | self._context | (is_reply(subject) & (self._labels == BUSINESS))
        odd = np.append(_lead(body, ~harmless, harmless), _lead(title, ~calm, calm) / 2)
        strange = stems(f"{fresh} {text}").difference(
            *(self._training.stems[name] for name in (best, CONTEXT))
        )
        signs = Signs(
            whole=float(_lead(whole, own, ~harmless)),
            support=float(body[:, own].max()),
            odd=float(odd.max(initial=-_HARMLESS)),
            weakest=float(body[:, harmless].max(axis=1).min(initial=2 * _HARMLESS)),
            foreign=math.log1p(len(strange & self._all_stems)),
            unknown=math.log1p(len(strange - self._all_stems)),
            warned=math.log1p(len(set[str]().union(*(self._warnings(p, best) for p in (fresh, *parts))))),
        )
        asked = bool(
            (_lead(scores[1:] if fresh else body, own, ~own) > 0).any() or _lead(whole, own, ~own) > 0
        )
        if signs.odd <= _VETO:
            return Reading(best, signs, None if asked else self._unasked(whole), "")
        oddest = int(odd.argmax())
        return Reading(
            best, signs, self._objection(np.vstack([body, title]), oddest, own), [*parts, subject][oddest]
        )

    def _objection(self, scores: Matrix, oddest: int, own: Mask) -> Reason:
        if not (_lead(scores[:-1], own, ~own) > _VETO).any():
            return Reason.NOT_IN_SCOPE
        return (
            Reason.SEVERAL_INTENTS if self._in_scope[scores[oddest].argmax()] else Reason.PARTLY_OUT_OF_SCOPE
        )

    def _unasked(self, whole: Matrix) -> Reason:
        return Reason.NOTHING_ASKED if self._context[whole.argmax()] else Reason.NOT_IN_SCOPE

    def _warnings(self, clause: str, intent: str) -> set[str]:
        return warnings(clause).difference(self._training.expected.get(intent, ()))

    def _scores(self, texts: Sequence[str]) -> Matrix:
        return self._training.learner.scores([describe(text) for text in texts])


def _lead(scores: Matrix, these: Mask, those: Mask) -> Matrix:
    return np.asarray(scores[..., these].max(axis=-1) - scores[..., those].max(axis=-1))
