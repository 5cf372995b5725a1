"""The report: one HTML file that needs no network and runs no script."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path

from babel.dates import format_date, format_timedelta
from babel.numbers import format_decimal, format_percent
from jinja2 import Environment, PackageLoader, StrictUndefined

from bot.facts.language import customer_language
from core.catalogue import Texts
from core.contract import Failure
from core.intents import OUT_OF_SCOPE
from proeftijd.offline.workbench import Workbench
from proeftijd.replay import estimates
from proeftijd.replay.entry import UNDATED
from proeftijd.replay.figures import Figures
from proeftijd.replay.history import History
from proeftijd.replay.showing import clip, marked
from proeftijd.replay.tally import Tally
from promotion.comparison import Comparison

_BINS = 20


@dataclass(frozen=True)
class Bar:
    good: int
    bad: int

    @property
    def total(self) -> int:
        return self.good + self.bad


def write_report(
    file: Path, figures: Figures, tally: Tally, history: History, bench: Workbench, now: datetime
) -> None:
    settings = bench.settings
    language, zone = settings.company.language, settings.company.time_zone
    texts = Texts(language)
    pages = Environment(
        loader=PackageLoader(__package__, "page"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters |= {
        "number": partial(format_decimal, locale=language),
        "percent": partial(format_percent, locale=language),
        "day": lambda at: "" if at == UNDATED else format_date(at.astimezone(zone), "long", language),
        "duration": lambda days: format_timedelta(timedelta(days=days), threshold=2.5, locale=language),
        "clip": clip,
        "marked": marked,
        "histogram": _histogram,
        "faults": lambda comparisons: Counter(f for one in comparisons for f in one.faults).most_common(3),
    }
    labels = {name: intent.label(language) for name, intent in settings.intents.items()}
    pages.globals |= {"t": texts, "settings": settings, "estimates": estimates}
    page = pages.get_template("report.html").render(
        figures=figures,
        tally=tally,
        history=history,
        now=now,
        labels=labels | {OUT_OF_SCOPE: texts("replay.no_intent")},
        model=settings.model.name if bench.brain.has_model else None,
        model_failures=sum(figures.reasons.get(failure, 0) for failure in Failure),
        template_for=lambda outcome: bench.brain.drafter.template_text(
            outcome.intent, customer_language(outcome.asked.question(), language)
        ),
        fewest_in_suggest=estimates.drafts_in_suggest(0, settings.ladder) or settings.ladder.suggest_drafts,
    )
    file.touch(mode=0o600)  # It holds mail.
    file.chmod(0o600)
    file.write_text(page, "utf-8")


def _histogram(comparisons: Sequence[Comparison]) -> list[Bar]:
    counts = Counter((min(int(one.distance * _BINS), _BINS - 1), one.bad) for one in comparisons)
    return [Bar(good=counts[step, False], bad=counts[step, True]) for step in range(_BINS)]
