"""Marks, added up."""

import zlib
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Self

import numpy as np
from numpy.typing import NDArray

from bot.flows.reports.marks import BINS, Count, Mark, Outcome, Spread

_ROWS: dict[str, int] = {spread: row for row, spread in enumerate(Spread)}
_STORED_AS = "<i4"


@dataclass(eq=False)
class Tally:
    counts: Counter[str] = field(default_factory=Counter)
    histograms: NDArray[np.int32] = field(default_factory=lambda: np.zeros((len(Spread), BINS), _STORED_AS))

    @classmethod
    def unpack(cls, counts: Mapping[str, int], histograms: bytes) -> Self:
        if not histograms:
            return cls()
        return cls(Counter(counts), np.frombuffer(zlib.decompress(histograms), _STORED_AS).reshape(-1, BINS))

    @classmethod
    def sum(cls, tallies: Iterable["Tally"]) -> Self:
        total = cls()
        for tally in tallies:
            total.add(tally)
        return total

    def pack(self) -> tuple[dict[str, int], bytes]:
        return dict(+self.counts), zlib.compress(self.histograms.tobytes(), 1)

    def add(self, other: "Tally") -> None:
        self.counts.update(other.counts)
        self.histograms += other.histograms

    def book(self, mark: Mark, times: int = 1) -> None:
        if mark.name in _ROWS:
            self.histograms[_ROWS[mark.name], mark.amount] += times
        else:
            self.counts[mark.name] += mark.amount * times

    @property
    def mails(self) -> int:
        return self.counts[Count.MAILS]

    @property
    def automatic(self) -> int:
        return self.counts[f"{Count.OUTCOME}.{Outcome.AUTOMATIC}"]

    @property
    def automatic_share(self) -> float | None:
        return self.automatic / self.mails if self.mails else None

    @property
    def bad_share(self) -> float | None:
        return self.counts[Count.BAD] / judged if (judged := self.counts[Count.JUDGED]) else None

    def by_kind(self, count: Count) -> dict[str, int]:
        """The most frequent first."""
        named = ((name.partition("."), number) for name, number in self.counts.most_common())
        return {kind: number for (family, _, kind), number in named if family == count and number}

    def size(self, spread: Spread) -> int:
        return int(self.histograms[_ROWS[spread]].sum())

    def quantile(self, spread: Spread, share: float) -> float | None:
        """Between two values it takes a point between them, as the ladder's median does."""
        running = self.histograms[_ROWS[spread]].cumsum()
        if not running[-1]:
            return None
        rank, part = divmod(share * (int(running[-1]) - 1), 1)
        low, high = (spread.value_at(int(running.searchsorted(at, "right"))) for at in (rank, rank + 1))
        return round(low + (high - low) * part, 5)
