"""The figures in plain sentences, without markup: Slack and the command line each lay them out."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from babel.dates import format_date
from babel.numbers import format_decimal
from babel.units import format_unit

from bot.flows.reports.marks import Count, Outcome, Spread
from bot.flows.reports.report import AUTOMATIC_GOAL, Report
from bot.flows.reports.sums import Tally
from bot.slack.look import Look

_NAMED_INTENTS = 4
# A wait up to so many seconds is told in this unit, of so many seconds.
_UNITS = ((90 * 60, "minute", 60), (48 * 3600, "hour", 3600), (math.inf, "day", 86400))


class Reason(NamedTuple):
    share: str
    what: str
    detail: str


@dataclass(frozen=True)
class Wording:
    look: Look

    def __call__(self, key: str, /, **values: object) -> str:
        shown = {name: self.number(one) if isinstance(one, int) else one for name, one in values.items()}
        return self.look.texts(f"stats.{key}", **shown)

    def number(self, number: int) -> str:
        return format_decimal(number, locale=self.look.texts.language)

    def day(self, day: date, pattern: str = "d MMM") -> str:
        return format_date(day, pattern, locale=self.look.texts.language)

    def counted(self, key: str, count: int) -> str:
        return self(f"{key}_one" if count == 1 else key, count=count)

    def title(self, report: Report) -> str:
        return self("title_of", intent=self.look.intent(report.intent)) if report.intent else self("title")

    def period(self, report: Report) -> str:
        first, last = report.period.first, report.period.last
        end = self.day(last, "d MMM y")
        start = self.day(first, "d MMM" if first.year == last.year else "d MMM y")
        return end if first == last else self("period", first=start, last=end)

    def headline(self, total: Tally) -> str:
        return self("automatic", share=self.look.share(total.automatic_share))

    def against_goal(self, total: Tally) -> str:
        met = (total.automatic_share or 0) >= AUTOMATIC_GOAL
        part = self("of_mails", count=total.automatic, total=self.counted("mails", total.mails))
        return f"{part} · {self('goal_met' if met else 'goal', goal=self.look.share(AUTOMATIC_GOAL))}"

    def gap(self, report: Report) -> Iterator[Reason]:
        """Why the other mails were not answered automatically, the largest group first."""
        total = report.total
        for outcome, count in total.by_kind(Count.OUTCOME).items():
            if outcome != Outcome.AUTOMATIC:
                share = self.look.share(round(count / total.mails, 2) or count / total.mails)
                yield Reason(share, self(f"gap.{outcome}"), self._detail(report, outcome))

    def _detail(self, report: Report, outcome: str) -> str:
        if outcome == Outcome.HANDED_OVER:
            return self("gap.mostly", why=self.look.why(next(iter(report.total.by_kind(Count.HANDOVER)))))
        if report.intent or outcome not in (Outcome.SHADOW, Outcome.SUGGEST):
            return ""
        counts = {name: one.by_kind(Count.OUTCOME).get(outcome, 0) for name, one in report.by_intent.items()}
        largest = sorted(filter(counts.get, counts), key=lambda name: -counts[name])
        named = [
            f"{self.look.intent(name)} ({self.number(counts[name])})" for name in largest[:_NAMED_INTENTS]
        ]
        return ", ".join([*named, "…"] if largest[_NAMED_INTENTS:] else named)

    def outlook(self, report: Report) -> str:
        """How far off the goal is, and whether promotions alone can close the gap."""
        total, share = report.total, self.look.share
        short = math.ceil(round(AUTOMATIC_GOAL * total.mails, 6)) - total.automatic
        if short <= 0:
            return ""
        said = self("gap.short", goal=share(AUTOMATIC_GOAL), count=short)
        outcomes = total.by_kind(Count.OUTCOME)
        if drafted := outcomes.get(Outcome.SHADOW, 0) + outcomes.get(Outcome.SUGGEST, 0):
            sent = total.automatic + drafted * (1 - 1 / self.look.settings.ladder.hold_back_one_in)
            key = "gap.ceiling_of_one" if report.intent else "gap.ceiling"
            return f"{said} {self(key, share=share(round(sent / total.mails, 2)))}"
        return said

    def quality(self, tally: Tally) -> list[str]:
        share, counts = self.look.share, tally.counts
        lines = [self.counted("mails", tally.mails) if tally.mails else self("no_mails")]
        if counts[Count.JUDGED]:
            bad, judged = counts[Count.BAD], counts[Count.JUDGED]
            lines.append(self("bad", bad=bad, judged=judged, share=share(tally.bad_share)))
        if spread := next(filter(tally.size, (Spread.DISTANCE, Spread.SHADOW_DISTANCE)), None):
            median, p90 = (share(tally.quantile(spread, at)) for at in (0.5, 0.9))
            lines.append(self(spread, median=median, p90=p90))
        return lines

    def overall(self, total: Tally) -> dict[str, str]:
        median, p90 = (self._duration(total.quantile(Spread.WAIT, at) or 0) for at in (0.5, 0.9))
        tokens = total.counts[Count.TOKENS]
        refusals = ", ".join(
            f"{self.number(count)}× {self(f'refusal.{reason}')}"
            for reason, count in total.by_kind(Count.REFUSAL).items()
        )
        wait = self("wait_value" if total.size(Spread.WAIT) else "no_wait", median=median, p90=p90)
        spent = self(
            "tokens_value" if tokens else "no_tokens", count=tokens, each=tokens // (total.mails or 1)
        )
        return {self("wait"): wait, self("refusals"): refusals or self("no_refusals"), self("tokens"): spent}

    def footnote(self, total: Tally) -> str:
        machine = total.counts[Count.MACHINE]
        notes = [
            total.size(Spread.DISTANCE) and self("explained"),
            machine and self("machine", count=machine),
        ]
        return " ".join(str(note) for note in notes if note)

    def _duration(self, seconds: float) -> str:
        unit, size = next((unit, size) for limit, unit, size in _UNITS if seconds <= limit)
        amount = max(1, round(seconds / size, 0 if unit == "minute" else 1))
        return format_unit(amount, f"duration-{unit}", locale=self.look.texts.language)
