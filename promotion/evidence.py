"""What an intent's drafts prove."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import takewhile
from typing import NamedTuple

from scipy.special import betaincinv

from core.ladder import Fate


class Trial(NamedTuple):
    """One draft, as evidence."""

    made_at: datetime
    fate: Fate
    distance: float | None = None
    rated: bool = False
    flagged: bool = False
    corrected: bool = False
    bad_at: datetime | None = None

    @property
    def bad(self) -> bool:
        return self.bad_at is not None

    @property
    def open(self) -> bool:
        return self.fate is Fate.OPEN and not self.bad

    @property
    def judged(self) -> bool:
        """A draft that was withdrawn or sent automatically says nothing, unless someone found it bad."""
        return self.bad or self.fate is Fate.ANSWERED


@dataclass(frozen=True)
class ShadowEvidence:
    drafts: int
    rated: int
    bad: int


@dataclass(frozen=True)
class SuggestEvidence:
    judged: int
    measured: int
    bad: int
    waiting: int  # Behind, and including, the first draft that is still open.
    span: timedelta
    median: float | None
    bad_share_bound: float


def shadow_evidence(trials: Sequence[Trial]) -> ShadowEvidence:
    """Only people's ratings count here: the team wrote its replies without the draft in front of it."""
    rated = [trial for trial in trials if trial.rated or trial.corrected]
    return ShadowEvidence(len(trials), len(rated), sum(trial.flagged or trial.corrected for trial in rated))


def suggest_evidence(trials: Sequence[Trial], confidence: float) -> SuggestEvidence:
    """Counts up to the first open draft. Good drafts are sent at once and bad ones linger, so counting
    past it would flatter the intent."""
    settled = list(takewhile(lambda trial: not trial.open, trials))
    judged = [trial for trial in settled if trial.judged]
    measured = [trial for trial in judged if trial.distance is not None]
    bad = sum(trial.bad for trial in judged)
    return SuggestEvidence(
        judged=len(judged),
        measured=len(measured),
        bad=bad,
        waiting=len(trials) - len(settled),
        span=measured[-1].made_at - measured[0].made_at if measured else timedelta(),
        median=statistics.median(trial.distance or 0 for trial in measured) if measured else None,
        bad_share_bound=upper_bound(bad, len(judged), confidence),
    )


def upper_bound(bad: int, total: int, confidence: float) -> float:
    """The one-sided Clopper-Pearson bound on the true share of bad drafts."""
    return 1.0 if bad == total else float(betaincinv(bad + 1, total - bad, confidence))
