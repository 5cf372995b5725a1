"""The classifier that needs no key: one clause must ask for an intent, and no other for anything else."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.rules import is_reply, without_denials
from bot.triage.clauses import clauses
from bot.triage.cues import BESIDES, GRAVE_WARNINGS, asks, describe, purpose, wants, warnings
from bot.triage.decision import Decider, Guess, Reason
from bot.triage.learner import Matrix
from bot.triage.signs import Signs
from bot.triage.training import BUSINESS, CONTEXT, GRAVE, stems, training_for
from core.intents import DEFAULT_INTENTS, Intent
from core.lessons import Example

Mask = NDArray[np.bool_]

# A clause with this lead for something else hands the mail over, however low the threshold is set.
_VETO = 0.35
# With the intent this far behind in every clause, the mail does not ask for it.
_UNASKED = -0.35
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
        self._everyday_stems = frozenset[str]().union(
            *(self._training.stems.get(label, ()) for label in (*intents, CONTEXT))
        )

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
        subject = without_denials(subject)
        # A reply's subject is an older mail's: it can warn, but it asks nothing.
        fresh = "" if is_reply(subject) else subject
        parts = list(dict.fromkeys(clauses(text))) or [fresh]
        scores = self._scores([" ".join([fresh, *parts]), subject, *parts])
        whole, title, body = scores[0], scores[1], scores[2:]
        best = str(self._labels[np.where(self._in_scope, whole + body.max(axis=0), -np.inf).argmax()])
        own = self._labels == best
        signs = self._signs(best, fresh, parts, whole, body)
        odd = np.append(_lead(body, self._outside, own | self._context), self._subject_lead(subject, title))
        asked = _lead(np.vstack([whole, body, *([title] if fresh else [])]), own, ~own).max() > _UNASKED
        outside = Reason.PARTLY_OUT_OF_SCOPE if asked else Reason.NOT_IN_SCOPE
        if odd.max() > max(_VETO, signs.rival):
            return Reading(best, signs, outside, [*parts, subject][odd.argmax()])
        if grave := next((p for p in (*parts, fresh) if GRAVE_WARNINGS & self._warnings([p], best)), None):
            return Reading(best, signs, outside, grave)
        if not asked:
            return Reading(best, signs, Reason.NOTHING_ASKED if self._context[whole.argmax()] else outside)
        if signs.rival > _VETO:
            return Reading(
                best, signs, Reason.SEVERAL_INTENTS, parts[self._rivals(own, parts, body).argmax()]
            )
        return Reading(best, signs)

    def _signs(self, best: str, subject: str, parts: Sequence[str], whole: Matrix, body: Matrix) -> Signs:
        own = self._labels == best
        harmless = own | self._context
        like_harmless, like_outside = self._training.learner.likeness(
            [describe(part) for part in parts], [best, CONTEXT], self._labels[self._outside].tolist()
        )
        request = body[:, own].argmax()
        asides = (part for position, part in enumerate(parts) if position != request)
        used = stems(" ".join([subject, *parts]))
        return Signs(
            whole=float(_lead(whole, own, ~harmless)),
            wants=float(any(map(wants, [subject, *parts]))),
            weakest=float(body[:, harmless].max(axis=1).min()),
            familiar=float(like_harmless.min()),
            odd=float((like_outside - like_harmless).max()),
            grave=float(body[:, np.isin(self._labels, GRAVE)].max(initial=0)),
            rival=float(self._rivals(own, parts, body).max(initial=0)),
            unknown=self._strangeness(asides),
            purpose=self._strangeness(map(purpose, parts)),
            foreign=len(self._foreign(used, best)) / (len(used) + 1),
            besides=float(BESIDES in self._warnings([subject, *parts], best)),
            questions=float(sum(map(asks, parts)) > 1),
            clauses=float(len(parts) > 1),
            length=min(len(used), _LONG) / _LONG,
        )

    def _strangeness(self, texts: Iterable[str]) -> float:
        return math.log1p(max((len(stems(text) - self._everyday_stems) for text in texts), default=0))

    def _rivals(self, own: Mask, parts: Sequence[str], scores: Matrix) -> Matrix:
        lead = _lead(scores, self._in_scope & ~own, own | self._context)
        return np.where([asks(part) for part in parts], lead, lead * _IN_PASSING)

    def _subject_lead(self, subject: str, scores: Matrix) -> Matrix:
        """The shop's own "Your order has shipped" reads like a supplier's, so a reply to it is excused."""
        outside = self._outside & ~(is_reply(subject) & (self._labels == BUSINESS))
        return _lead(scores, outside, ~outside) * _IN_PASSING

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
