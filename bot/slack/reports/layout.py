"""A report in blocks: one narrow column, the most important figure first."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from bot.flows.reports.prospects import Prospect
from bot.flows.reports.report import Report
from bot.flows.reports.sums import Tally
from bot.slack.blocks import Block, Markup, Message, bold, context, divider, escape, header, join, section
from bot.slack.look import Look
from bot.slack.reports.next_step import next_step
from bot.slack.reports.trend import Trend
from bot.slack.reports.wording import Wording

_INTENTS_SHOWN = 15
_TRENDS_SHOWN = 2  # As many charts as a message holds.
_CELLS = 10


@dataclass(frozen=True)
class Charted(Message):
    fallback: list[Block]  # Says the same, for when Slack rejects the chart.


def stats_message(look: Look, report: Report) -> Message:
    say = Wording(look)
    example = look.intent(report.prospects[0].intent).lower()
    hint = (
        [context(look.say("stats.hint", intent=example))] if report.total.mails and not report.intent else []
    )

    def blocks(*, chart: bool) -> list[Block]:
        opening = goal_meter(say, report.total) if report.total.mails else section(say("empty"))
        top = [header(say.title(report)), context(say.period(report)), opening]
        return [*top, *report_body(say, report, chart=chart), *hint]

    text = join([say.title(report), report.total.mails and say.headline(report.total)])
    if report.trends:
        return Charted(text, blocks(chart=True), blocks(chart=False))
    return Message(text, blocks(chart=False))


def goal_meter(say: Wording, total: Tally, when: str = "") -> Block:
    filled = math.ceil(total.automatic * _CELLS / total.mails)
    meter = "🟩" * filled + "⬜" * (_CELLS - filled)
    return section(join([join([bold(say.headline(total)), when], " "), meter, say.against_goal(total)], "\n"))


def report_body(say: Wording, report: Report, *, chart: bool) -> Iterator[Block]:
    yield from _gap(say, report)
    for series in report.trends[:_TRENDS_SHOWN]:
        yield from _trend(Trend(say, series), chart=chart)
    yield divider()
    yield from ladder(say, report.prospects, report.by_intent if report.total.mails else None)
    if report.total.mails:
        overall = (join([bold(name), value], "\n") for name, value in say.overall(report.total).items())
        yield from (divider(), *map(section, overall))
    if footnote := say.footnote(report.total):
        yield context(footnote)


def ladder(
    say: Wording, prospects: list[Prospect], tallies: dict[str, Tally] | None = None
) -> Iterator[Block]:
    look = say.look
    for prospect in prospects[:_INTENTS_SHOWN]:
        name = join([bold(look.intent(prospect.intent)), look.say(f"mode.{prospect.phase}")])
        yield section(join([name, *(say.quality(tallies[prospect.intent]) if tallies else ())], "\n"))
        step = next_step(say, prospect)
        lines = [step.title and bold(step.title), *(f"• {need}" for need in step.needs), step.remark]
        yield context(join(lines, "\n"))
    yield from look.more(len(prospects) - _INTENTS_SHOWN)


def _gap(say: Wording, report: Report) -> Iterator[Block]:
    lines = [
        join([join(["•", bold(share), what], " "), detail and Markup(f"_{escape(detail)}_")], "\n")
        for share, what, detail in say.gap(report)
    ]
    if lines:
        yield section(join([bold(say("gap.title")), *lines], "\n"))
    if outlook := say.outlook(report):
        yield context(outlook)


def _trend(trend: Trend, *, chart: bool) -> Iterator[Block]:
    if chart:
        yield from (trend.chart(), context(trend.summary))
    else:
        yield section(join([bold(trend.title), Markup(f"```{escape(trend.bars())}```")], "\n"))
        yield context(trend.legend)
