"""The figures of a period, for Slack and the command line alike."""

import statistics
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from enum import StrEnum
from typing import NamedTuple

from bot.flows.reports.marks import Spread
from bot.flows.reports.prospects import Prospect, prospect_of
from bot.flows.reports.request import Period, Request
from bot.flows.reports.sums import Tally
from core.settings.root import Settings
from storage.tables.figures import Span
from storage.transaction import Transaction

AUTOMATIC_GOAL = 0.6
MOST_POINTS = 20  # As many as a chart in Slack holds.
RUN = 10

_DAY = timedelta(days=1)


class Step(StrEnum):
    """What one point of the trend stands for."""

    RUN = "run"  # Of drafts, when they were all measured too close together for a calendar.
    DAY = "day"
    WEEK = "week"
    MONTH = "month"

    def start(self, day: date) -> date:
        return {Step.WEEK: day - day.weekday() * _DAY, Step.MONTH: day.replace(day=1)}.get(self, day)


class Point(NamedTuple):
    first_day: date
    drafts: int
    median: float


@dataclass(frozen=True)
class Report:
    intent: str | None
    period: Period
    total: Tally
    by_intent: defaultdict[str, Tally]
    prospects: list[Prospect]
    step: Step
    trend: list[Point]


def report(tx: Transaction, settings: Settings, request: Request) -> Report:
    """As of the last `catch_up`. The period starts no earlier than the first mail."""
    last = request.period.last
    period = Period(min(last, max(request.period.first, tx.figures.first_day() or last)), last)
    step = Step.DAY if period.days <= 31 else Step.WEEK if period.days <= 92 else Step.MONTH
    by_intent: defaultdict[str, Tally] = defaultdict(Tally)
    by_step: defaultdict[date, Tally] = defaultdict(Tally)
    for span, part in _parts(period, step):
        for day, intent, tally in tallies(tx, span, Request(request.intent, part)):
            by_intent[intent].add(tally)
            by_step[step.start(day)].histograms += tally.histograms
    trend = [
        Point(max(day, period.first), tally.size(Spread.DISTANCE), median)
        for day, tally in by_step.items()
        if (median := tally.quantile(Spread.DISTANCE, 0.5)) is not None
    ][-MOST_POINTS:]
    if len(trend) == 1 and trend[0].drafts >= 2 * RUN:
        step, trend = Step.RUN, _runs(tx, settings, Request(request.intent, Period(trend[0].first_day, last)))
    intents = [request.intent] if request.intent else settings.intents
    prospects = [prospect_of(tx, settings, intent) for intent in intents]
    return Report(request.intent, period, Tally.sum(by_intent.values()), by_intent, prospects, step, trend)


def tallies(tx: Transaction, span: Span, request: Request) -> Iterator[tuple[date, str, Tally]]:
    for day, intent, counts, histograms in tx.figures.tallies(
        span, request.period.first, request.period.last
    ):
        if request.intent in (None, intent):
            yield day, intent, Tally.unpack(counts, histograms)


def total_of(tx: Transaction, period: Period) -> Tally:
    return Tally.sum(tally for _, _, tally in tallies(tx, Span.DAY, Request(None, period)))


def _parts(period: Period, step: Step) -> list[tuple[Span, Period]]:
    """A long period is read in whole months, with loose days at either end."""
    if step is not Step.MONTH:
        return [(Span.DAY, period)]
    first = (Step.MONTH.start(period.first - _DAY) + 31 * _DAY).replace(day=1)
    end = Step.MONTH.start(period.last + _DAY)
    return [
        (Span.DAY, Period(period.first, first - _DAY)),
        (Span.MONTH, Period(first, end - _DAY)),
        (Span.DAY, Period(end, period.last)),
    ]


def _runs(tx: Transaction, settings: Settings, request: Request) -> list[Point]:
    period, zone = request.period, settings.company.time_zone
    start, end = (datetime.combine(day, time(), zone) for day in (period.first, period.last + _DAY))
    latest = tx.figures.latest_distances(request.intent, start, end, RUN * MOST_POINTS)
    runs = [latest[at - RUN : at] for at in range(RUN, len(latest) + 1, RUN)]
    return [Point(period.first, RUN, statistics.median(run)) for run in reversed(runs)]
