"""The results as a CSV file, as JSON, and for the terminal."""

import csv
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from core.catalogue import Texts
from core.intents import OUT_OF_SCOPE
from proeftijd.evaluation.results import Point, Results

_MAX_GRID_LABELS = 8
_MAX_CONFUSIONS = 20
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def write_predictions(results: Results, path: Path, texts: Texts) -> None:
    try:
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(("text", "intent", "best", "confidence"))
            for case, got in results.pairs:
                writer.writerow((*map(_inert, (case.text, got.intent, got.best)), f"{got.confidence:.4f}"))
    except OSError as error:
        raise ValueError(texts("evaluate.cannot_open", file=path, cause=error.strerror)) from error


def _inert(cell: str) -> str:
    """A spreadsheet would run a customer's "=…" as a formula."""
    return f"'{cell}" if cell.startswith(_FORMULA_STARTS) else cell


def as_data(results: Results) -> dict[str, object]:
    confusion = sorted(results.confusion().items())
    return {
        "rows": len(results.pairs),
        "accuracy": results.accuracy(),
        **results.at(results.threshold)._asdict(),
        "curve": [point._asdict() for point in results.curve()],
        "confusion": [{"label": label, "intent": got, "count": count} for (label, got), count in confusion],
        "unanswered": results.unanswered(),
        "tokens": sum(got.tokens for _, got in results.pairs),
    }


def show(results: Results, texts: Texts) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    now = results.at(results.threshold)
    shares = {"accuracy": results.accuracy(), "precision": now.precision, "coverage": now.coverage}
    percents = {name: _percent(share) for name, share in shares.items()}
    console.print(texts("evaluate.summary", rows=len(results.pairs), threshold=now.threshold, **percents))
    for reason, count in results.unanswered().items():
        console.print(texts("evaluate.unanswered", count=count, why=texts(f"why.{reason}")), style="red")
    curve = _table(texts("evaluate.curve"), [], [texts(f"evaluate.{name}") for name in Point._fields])
    for point in results.curve():
        cells = (
            f"{point.threshold:g}",
            str(point.accepted),
            _percent(point.precision),
            _percent(point.coverage),
        )
        curve.add_row(*cells, style="bold" if point == now else None)
    console.print("", curve, "", _confusion_table(results.confusion(), texts))


def _confusion_table(confusion: Counter[tuple[str, str]], texts: Texts) -> Table:
    labels = sorted(
        {label for pair in confusion for label in pair}, key=lambda name: (name == OUT_OF_SCOPE, name)
    )
    if len(labels) <= _MAX_GRID_LABELS:
        numbers = [str(number) for number in range(1, len(labels) + 1)]
        grid = _table(texts("evaluate.confusion"), [texts("evaluate.label")], numbers)
        for number, label in zip(numbers, labels, strict=True):
            counts = (
                Text(str(confusion[label, got] or "·"), "green" if got == label else "") for got in labels
            )
            grid.add_row(Text(f"{number} {label}"), *counts)
        return grid
    sides = [texts("evaluate.label"), texts("evaluate.sorted_as")]
    worst = _table(texts("evaluate.confusions"), sides, [texts("evaluate.count")])
    mistakes = Counter(
        {pair: count for pair, count in confusion.items() if pair[1] not in (pair[0], OUT_OF_SCOPE)}
    )
    for pair, count in mistakes.most_common(_MAX_CONFUSIONS):
        worst.add_row(*map(Text, pair), str(count))
    return worst


def _table(title: str, names: Sequence[str], figures: Sequence[str]) -> Table:
    return Table(
        *names, *(Column(heading, justify="right") for heading in figures), title=title, title_justify="left"
    )


def _percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.1%}"
