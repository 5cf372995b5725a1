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
from core.ladder import Phase
from core.settings.root import Settings
from storage.tables.figures import Span
from storage.transaction import Transaction

AUTOMATIC_GOAL = 0.6
MOST_POINTS = 20  # As many as a chart in Slack holds.
RUN = 5

_DAY = timedelta(days=1)


class Step(StrEnum):
    """What one point of the trend stands for."""

    RUN = "run"  # Of drafts, when they all come from one day.
    DAY = "day"
    WEEK = "week"
    MONTH = "month"

    def start(self, day: date) -> date:
        return {Step.WEEK: day - day.weekday() * _DAY, Step.MONTH: day.replace(day=1)}.get(self, day)


class Point(NamedTuple):
    first_day: date
    drafts: int
    median: float


class Series(NamedTuple):
    """One intent's trend. The limit holds for each intent, so a line for all together would mislead."""

    intent: str
    step: Step
    points: list[Point]


@dataclass(frozen=True)
class Report:
    intent: str | None
    period: Period
    total: Tally
    by_intent: defaultdict[str, Tally]
    prospects: list[Prospect]
    trends: list[Series]  # Those of two points or more; first the intents that are on their way to Send.


def report(tx: Transaction, settings: Settings, request: Request) -> Report:
    """As of the last `update_tallies`."""
    period = _since_first_mail(tx, request.period)
    step = Step.DAY if period.days <= 31 else Step.WEEK if period.days <= 92 else Step.MONTH
    by_intent: defaultdict[str, Tally] = defaultdict(Tally)
    by_step: defaultdict[str, defaultdict[date, Tally]] = defaultdict(lambda: defaultdict(Tally))
    for span, part in _parts(period, step):
        for day, intent, tally in tallies(tx, span, Request(request.intent, part)):
            by_intent[intent].add(tally)
            by_step[intent][max(period.first, step.start(day))].histograms += tally.histograms
    intents = [request.intent] if request.intent else settings.intents
    prospects = [prospect_of(tx, settings, intent) for intent in intents]
    climbing_first = sorted(prospects, key=lambda prospect: prospect.phase is not Phase.SUGGEST)
    series = (_series(tx, settings, one.intent, step, by_step[one.intent]) for one in climbing_first)
    trends = [one for one in series if len(one.points) > 1]
    return Report(request.intent, period, Tally.sum(by_intent.values()), by_intent, prospects, trends)


def _since_first_mail(tx: Transaction, asked: Period) -> Period:
    """A period that ends before it stays as it was asked for, unless it has no start."""
    first = tx.figures.first_day()
    if first and first <= asked.last:
        return Period(max(asked.first, first), asked.last)
    return Period(asked.last, asked.last) if asked.first == date.min else asked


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


def _series(tx: Transaction, settings: Settings, intent: str, step: Step, steps: dict[date, Tally]) -> Series:
    points = [
        Point(day, tally.size(Spread.DISTANCE), median)
        for day, tally in steps.items()
        if (median := tally.quantile(Spread.DISTANCE, 0.5)) is not None
    ]
    if len(points) != 1 or step is not Step.DAY:
        return Series(intent, step, points[-MOST_POINTS:])
    day = points[0].first_day
    start = datetime.combine(day, time(), settings.company.time_zone)
    latest = tx.figures.latest_distances(intent, start, start + _DAY, RUN * MOST_POINTS)
    runs = [latest[at - RUN : at] for at in range(RUN, len(latest) + 1, RUN)]
    return Series(intent, Step.RUN, [Point(day, RUN, statistics.median(run)) for run in reversed(runs)])
