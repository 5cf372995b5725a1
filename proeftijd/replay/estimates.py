"""How long an intent would take to graduate, and how much could then leave unaided."""

import statistics
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from math import ceil

from core.settings.ladder import LadderSettings
from proeftijd.replay.entry import UNDATED
from promotion.comparison import Comparison
from promotion.evidence import upper_bound

PACE_DAYS = 90
FEWEST_DAYS = 7
FEWEST_COMPARISONS = 20
_MOST_DRAFTS = 2000


class Outlook(StrEnum):
    """What the team's past replies say of an intent's drafts."""

    GOOD = "good"
    DIFFERS = "differs"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Period:
    """The recent stretch of the mail, which sets the pace."""

    start: datetime
    end: datetime

    @classmethod
    def of(cls, arrivals: Iterable[datetime]) -> "Period | None":
        """None if it is too short to tell a pace from."""
        dated = sorted(at for at in arrivals if at != UNDATED)
        if not dated:
            return None
        end = dated[-1 - len(dated) // 100]  # A sender's wrong clock must not move the period.
        start = max(dated[len(dated) // 100], end - timedelta(days=PACE_DAYS))
        return cls(start, end) if end - start >= timedelta(days=FEWEST_DAYS) else None

    @property
    def days(self) -> float:
        return (self.end - self.start) / timedelta(days=1)

    def a_day(self, arrivals: Iterable[datetime]) -> float:
        ordered = sorted(arrivals)
        return (bisect_right(ordered, self.end) - bisect_left(ordered, self.start)) / self.days


def median_distance(comparisons: Sequence[Comparison]) -> float | None:
    return statistics.median(one.distance for one in comparisons) if comparisons else None


def drafts_in_suggest(bad_share: float, rules: LadderSettings) -> int | None:
    """How many drafts Suggest takes, from none, if that share is bad. None if it would not end."""
    for total in range(rules.suggest_drafts, rules.suggest_drafts + _MOST_DRAFTS):
        if upper_bound(round(bad_share * total), total, rules.confidence) <= rules.max_bad_share:
            return total
    return None


def outlook(comparisons: Sequence[Comparison], rules: LadderSettings) -> tuple[Outlook, int | None]:
    """With the drafts that Suggest would take, if they are like these."""
    if len(comparisons) < FEWEST_COMPARISONS:
        return Outlook.UNKNOWN, None
    needed = drafts_in_suggest(statistics.mean(one.bad for one in comparisons), rules)
    if needed is None or (median_distance(comparisons) or 0) >= rules.max_median_distance:
        return Outlook.DIFFERS, None
    return Outlook.GOOD, needed


def days_to_send(drafts_a_day: float, in_suggest: int | None, rules: LadderSettings) -> int | None:
    if not drafts_a_day or in_suggest is None:
        return None
    return ceil(rules.shadow_drafts / drafts_a_day + max(in_suggest / drafts_a_day, rules.suggest_days))
