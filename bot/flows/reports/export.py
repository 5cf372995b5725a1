"""The figures as a table: a row for each day and intent, without mail text or addresses."""

import csv
import io
from collections.abc import Iterable

from bot.flows.reports.marks import NO_INTENT, Count, Outcome, Spread
from bot.flows.reports.report import tallies
from bot.flows.reports.request import Request
from bot.flows.reports.sums import Tally
from core.catalogue import Texts
from storage.tables.figures import Span
from storage.transaction import Transaction


def export_csv(tx: Transaction, request: Request, texts: Texts) -> bytes:
    """As Dutch Excel reads it: a BOM, semicolons and decimal commas.

    No cell can be a formula: each is a date, a number from zero up, a heading of ours, or an intent's name,
    which starts with a letter.
    """
    file = io.StringIO()
    writer = csv.writer(file, delimiter=";")
    writer.writerow(texts(f"export.column.{name}") for name in ("day", "intent", *_figures(Tally())))
    for day, intent, tally in tallies(tx, Span.DAY, request):
        if tally.counts:
            name = texts("export.no_intent") if intent == NO_INTENT else intent
            writer.writerow([day, name, *_cells(_figures(tally).values())])
    return file.getvalue().encode("utf-8-sig")


def _figures(tally: Tally) -> dict[str, float | None]:
    outcomes = tally.by_kind(Count.OUTCOME)
    return {
        "mails": tally.mails,
        **{outcome: outcomes.get(outcome, 0) for outcome in Outcome},
        "judged": tally.counts[Count.JUDGED],
        "bad": tally.counts[Count.BAD],
        "measured": tally.size(Spread.DISTANCE),
        "median": _scaled(tally.quantile(Spread.DISTANCE, 0.5), 100),
        "p90": _scaled(tally.quantile(Spread.DISTANCE, 0.9), 100),
        "wait_median": _scaled(tally.quantile(Spread.WAIT, 0.5), 1 / 60),
        "wait_p90": _scaled(tally.quantile(Spread.WAIT, 0.9), 1 / 60),
        "refusals": sum(tally.by_kind(Count.REFUSAL).values()),
        "machine": tally.counts[Count.MACHINE],
        "tokens": tally.counts[Count.TOKENS],
    }


def _scaled(value: float | None, factor: float) -> float | None:
    return value and round(value * factor, 1)


def _cells(numbers: Iterable[float | None]) -> list[str]:
    return ["" if number is None else str(number).replace(".", ",") for number in numbers]
