"""The classifier that needs no key: one clause must ask for an intent, and no other for anything else."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.rules import is_reply
from bot.triage.clauses import clauses
from bot.triage.cues import GRAVE_WARNINGS, asks, describe, wants, warnings
from bot.triage.decision import Decider, Guess, Reason
from bot.triage.learner import Matrix
from bot.triage.signs import Signs
from bot.triage.training import BUSINESS, CONTEXT, stems, training_for
from core.intents import DEFAULT_INTENTS, Intent
from core.lessons import Example

Mask = NDArray[np.bool_]

# A clause with this lead for something else hands the mail over, however low the threshold is set.
_VETO = 0.35
# Below this lead, a clause is simply harmless.
_HARMLESS = -0.4
# A subject, or a remark on another everyday thing ("the invoice did come"), says less than a question.
_IN_PASSING = 0.5
# Past this many different words, more of them excuse nothing.
_LONG = 20


class Reading(NamedTuple):
    best: str
    signs: Signs
    objection: Reason | None = None
    doubtful: str = ""  # The clause that the objection is about.


class BuiltIn:
    def __init__(self, intents: Mapping[str, Intent], corrections: Sequence[Example]) -> None:
        self._training = training_for(intents, corrections)
        self._labels = np.array(self._training.learner.labels)
        self._in_scope = np.isin(self._labels, list(intents))
        self._context = self._labels == CONTEXT
        # An intent that the company removed is still recognised, as something for a person.
        self._outside = ~(self._in_scope | self._context)
        self._all_stems = frozenset[str]().union(*self._training.stems.values())

    def guess(self, subject: str, text: str) -> Guess:
        reading = self.read(subject, text)
        return Guess(
            best=reading.best,
            confidence=reading.signs.confidence(),
            decided_by=Decider.BUILT_IN,
            objection=reading.objection,
            detail=reading.doubtful,
        )

    def is_harmless(self, parts: Sequence[str], intent: str) -> bool:
        """Whether no clause warns, or clearly asks for something besides this intent."""
        if not parts:
            return True
        harmless = self._context | (self._labels == intent)
        lead = _lead(self._scores(parts), ~harmless, harmless)
        return not self._warnings(parts, intent) and bool(lead.max() < _VETO * _IN_PASSING)

    def read(self, subject: str, text: str) -> Reading:
        # A reply's subject is an older mail's: it can warn, but it asks nothing.
        fresh = "" if is_reply(subject) else subject
        parts = clauses(text) or [fresh]
        together = " ".join([fresh, *parts])
        scores = self._scores([together, subject, *parts])
        whole, title, body = scores[0], scores[1], scores[2:]
        best = str(self._labels[np.where(self._in_scope, whole + body.max(axis=0), -np.inf).argmax()])
        own = self._labels == best
        harmless = own | self._context
        questions = np.array([asks(part) for part in parts])
        odd = np.append(_lead(body, self._outside, harmless), self._subject_lead(subject, title))
        rival = _lead(body, self._in_scope & ~own, harmless) * np.where(questions, 1, _IN_PASSING)
        used = stems(together)
        signs = Signs(
            whole=float(_lead(whole, own, ~harmless)),
            wants=float(any(map(wants, [fresh, *parts]))),
            odd=float(odd.max(initial=_HARMLESS)),
            odd_question=float(odd[:-1][questions].max(initial=_HARMLESS)),
            suspect=float(body[:, self._outside].max(initial=0)),
            rival=float(rival.max(initial=0)),
            foreign=len(self._foreign(used, best)) / (len(used) + 1),
            grave=float(not GRAVE_WARNINGS.isdisjoint(self._warnings([fresh, *parts], best))),
            length=math.log1p(min(len(used), _LONG)),
        )
        asked = bool(_lead(np.vstack([whole, body, *([title] if fresh else [])]), own, ~own).max() > 0)
        if signs.odd > max(_VETO, signs.rival):
            reason = Reason.PARTLY_OUT_OF_SCOPE if asked else Reason.NOT_IN_SCOPE
            return Reading(best, signs, reason, [*parts, subject][odd.argmax()])
        if not asked:
            return Reading(
                best, signs, Reason.NOTHING_ASKED if self._context[whole.argmax()] else Reason.NOT_IN_SCOPE
            )
        if signs.rival > _VETO:
            return Reading(best, signs, Reason.SEVERAL_INTENTS, parts[rival.argmax()])
        return Reading(best, signs)

    def _subject_lead(self, subject: str, scores: Matrix) -> Matrix:
        """The shop's own "Your order has shipped" reads like a supplier's, so a reply to it is excused."""
        outside = self._outside & ~(is_reply(subject) & (self._labels == BUSINESS))
        lead = _lead(scores, outside, ~outside)
        return np.where(lead > 0, lead * _IN_PASSING, _HARMLESS)

    def _foreign(self, used: set[str], intent: str) -> set[str]:
        known = self._training.stems
        # A custom intent has too few examples to say which everyday words are at home in it.
        everyday = () if intent in DEFAULT_INTENTS else DEFAULT_INTENTS
        return (used & self._all_stems).difference(*(known[label] for label in (intent, CONTEXT, *everyday)))

    def _warnings(self, parts: Sequence[str], intent: str) -> set[str]:
        return {cue for part in parts for cue in warnings(part)}.difference(
            self._training.expected.get(intent, ())
        )

    def _scores(self, texts: Sequence[str]) -> Matrix:
        return self._training.learner.scores([describe(text) for text in texts])


def _lead(scores: Matrix, these: Mask, those: Mask) -> Matrix:
    return np.asarray(scores[..., these].max(axis=-1, initial=-1) - scores[..., those].max(axis=-1))
