"""The median edit distance over time, against the limit: as a chart, or as bars of text."""

from dataclasses import dataclass

from bot.flows.reports.report import RUN, Series, Step
from bot.slack.blocks import Block, clip
from bot.slack.reports.wording import Wording

_CELLS_TO_LIMIT = 6  # Twice this, with a label and a figure, fits a phone.


@dataclass(frozen=True)
class Trend:
    say: Wording
    series: Series

    @property
    def title(self) -> str:
        return self.say(
            f"trend.{self.series.step}", run=RUN, intent=clip(self.say.look.intent(self.series.intent), 22)
        )

    @property
    def summary(self) -> str:
        first, *_, last = (self.say.look.share(point.median) for point in self.series.points)
        return self._about_limit("steady" if first == last else "summary", first=first, last=last)

    @property
    def legend(self) -> str:
        return self._about_limit("legend")

    def chart(self) -> Block:
        medians = self._medians()
        lines = {
            self.say("trend.median"): medians,
            self._about_limit("limit"): dict.fromkeys(medians, self._limit),
        }
        series = [
            {
                "name": name,
                "data": [{"label": at, "value": round(share * 100, 1)} for at, share in line.items()],
            }
            for name, line in lines.items()
        ]
        axes = {"categories": list(medians), "y_label": self.say("trend.axis")}
        chart = {"type": "line", "series": series, "axis_config": axes}
        return {"type": "data_visualization", "title": self.title, "chart": chart}

    def bars(self) -> str:
        medians = self._medians()
        width = max(map(len, medians))
        return "\n".join(
            f"{label:>{width}} {self._bar(median)} {self.say.look.share(median):>5}"
            for label, median in medians.items()
        )

    def _bar(self, median: float) -> str:
        """It crosses the line exactly when the median is not under the limit."""
        cells = int(round(median / self._limit * _CELLS_TO_LIMIT, 6)) + (median > 0)
        bar = ("█" * cells).ljust(2 * _CELLS_TO_LIMIT)
        return f"{bar[:_CELLS_TO_LIMIT]}│{bar[_CELLS_TO_LIMIT : 2 * _CELLS_TO_LIMIT]}"

    def _medians(self) -> dict[str, float]:
        points, step = self.series.points, self.series.step
        if step is Step.RUN:
            return {f"{at * RUN + 1}–{(at + 1) * RUN}": point.median for at, point in enumerate(points)}
        pattern = "MMM y" if step is Step.MONTH else "d MMM"
        return {self.say.day(point.first_day, pattern): point.median for point in points}

    @property
    def _limit(self) -> float:
        return self.say.look.settings.ladder.max_median_distance

    def _about_limit(self, key: str, **values: str) -> str:
        return self.say(f"trend.{key}", limit=self.say.look.share(self._limit), **values)
