"""The figures, from each mail's label and what the classifier made of it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.triage import Decision, Reason
from core.contract import Failure
from core.intents import OUT_OF_SCOPE
from proeftijd.evaluation.cases import Case

_THRESHOLDS = (0.5, 0.6, 0.7, 0.75, 0.8, 0.9, 0.95)


class Point(NamedTuple):
    threshold: float
    accepted: int
    precision: float | None  # Of the accepted mails, the share with the right intent.
    coverage: float | None  # Of the mails within scope, the share accepted with the right intent.


@dataclass(frozen=True)
class Results:
    pairs: Sequence[tuple[Case, Decision]]
    threshold: float

    def accuracy(self) -> float | None:
        return _share(sum(case.intent == got.best for case, got in self.pairs), self._in_scope())

    def at(self, threshold: float) -> Point:
        right = [
            case.intent == got.best
            for case, got in self.pairs
            if got.reason in (Reason.RECOGNISED, Reason.LOW_CONFIDENCE) and got.confidence >= threshold
        ]
        return Point(
            threshold, len(right), _share(sum(right), len(right)), _share(sum(right), self._in_scope())
        )

    def curve(self) -> list[Point]:
        return [self.at(threshold) for threshold in sorted({*_THRESHOLDS, self.threshold})]

    def confusion(self) -> Counter[tuple[str, str]]:
        return Counter((case.intent, got.intent) for case, got in self.pairs)

    def unanswered(self) -> Counter[str]:
        """The calls that the agent failed on, by cause: they say nothing about how well it sorts."""
        return Counter(got.reason for _, got in self.pairs if got.reason in tuple(Failure))

    def _in_scope(self) -> int:
        return sum(case.intent != OUT_OF_SCOPE for case, _ in self.pairs)


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None
