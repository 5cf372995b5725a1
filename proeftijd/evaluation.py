"""`proeftijd evaluate`: how well the configured classifier sorts someone's own labelled mail."""

import csv
import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from bot.agent_client import AgentClient
from bot.triage import ByAgent, Classifier, Decision, FromExamples, Reason, Sorter
from core.catalogue import Texts
from core.contract import Failure
from core.intents import OUT_OF_SCOPE
from core.lessons import Example
from core.question import Question
from core.settings.root import Settings
from core.tables import Unreadable, as_key, read_table

MAX_EXAMPLES = 20_000
MAX_INTENTS = 200

_COLUMNS = {
    "text": ("text", "tekst", "body", "bericht", "message"),
    "intent": ("intent", "label", "intentie"),
    "subject": ("subject", "onderwerp"),
}
_THRESHOLDS = (0.5, 0.6, 0.7, 0.75, 0.8, 0.9, 0.95)
_MAX_GRID_LABELS = 8
_MAX_CONFUSIONS = 20
_AGENT_CALLS_AT_ONCE = 4
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


class Case(NamedTuple):
    row: int
    subject: str
    text: str
    intent: str


class Point(NamedTuple):
    threshold: float
    accepted: int
    precision: float | None  # Of the accepted mails, the share with the right intent.
    coverage: float | None  # Of the mails within scope, the share accepted with the right intent.


@dataclass(frozen=True)
class Results:
    pairs: Sequence[tuple[Case, Decision]]
    threshold: float

    def accuracy(self) -> float | None:
        return _share(sum(case.intent == got.best for case, got in self.pairs), self._in_scope())

    def at(self, threshold: float) -> Point:
        right = [
            case.intent == got.best
            for case, got in self.pairs
            if got.reason in (Reason.RECOGNISED, Reason.LOW_CONFIDENCE) and got.confidence >= threshold
        ]
        return Point(
            threshold, len(right), _share(sum(right), len(right)), _share(sum(right), self._in_scope())
        )

    def curve(self) -> list[Point]:
        return [self.at(threshold) for threshold in sorted({*_THRESHOLDS, self.threshold})]

    def confusion(self) -> Counter[tuple[str, str]]:
        return Counter((case.intent, got.intent) for case, got in self.pairs)

    def unanswered(self) -> Counter[str]:
        """The calls that the agent failed on, by cause: they say nothing about how well it sorts."""
        return Counter(got.reason for _, got in self.pairs if got.reason in tuple(Failure))

    def _in_scope(self) -> int:
        return sum(case.intent != OUT_OF_SCOPE for case, _ in self.pairs)


def run_evaluation(
    test: Path,
    examples: Path | None,
    predictions: Path | None,
    as_json: bool,
    settings: Settings,
    agent: AgentClient | None,
) -> None:
    """Prints the figures. Raises ValueError, in the team's language, if a file will not do."""
    texts = Texts(settings.company.language)
    if predictions and predictions.resolve() in {path.resolve() for path in (test, examples) if path}:
        raise ValueError(texts("evaluate.would_overwrite", file=predictions))
    cases = _read(test, texts)
    training = _read_examples(examples, texts) if examples else []
    intents = {example.intent for example in training} or set(settings.intents)
    cases = list(_with_known_labels(cases, intents, test, texts, strict=not training))
    sort = _trained_on(training, settings, agent) if training else Sorter(settings, agent=agent).sort
    with ThreadPoolExecutor(_AGENT_CALLS_AT_ONCE if agent else 1) as pool:
        decisions = pool.map(sort, (Question(subject=case.subject, text=case.text) for case in cases))
        results = Results(list(zip(cases, decisions, strict=True)), settings.sorting.min_confidence)
    if predictions:
        _write_predictions(results, predictions, texts)
    if as_json:
        print(json.dumps(_figures(results)))
    else:
        _show(results, texts)


def _read(path: Path, texts: Texts) -> list[Case]:
    try:
        rows = list(read_table(path.read_bytes(), _COLUMNS, ("text", "intent")).rows)
    except OSError as error:
        raise ValueError(texts("evaluate.cannot_open", file=path, cause=error.strerror)) from error
    except Unreadable as error:
        raise ValueError(f"{path}: {error.explain(texts)}") from error
    for row in rows:
        if row.misaligned or not row.cells["intent"]:
            problem = "misaligned" if row.misaligned else "no_label"
            raise ValueError(texts(f"evaluate.{problem}", file=path, row=row.number))
    if not rows:
        raise ValueError(texts("evaluate.no_rows", file=path))
    return [Case(row.number, **row.cells) for row in rows]


def _read_examples(path: Path, texts: Texts) -> list[Example]:
    cases = _read(path, texts)
    cases = list(_with_known_labels(cases, {case.intent for case in cases}, path, texts, strict=True))
    intents = {case.intent for case in cases}
    if len(cases) > MAX_EXAMPLES or not 2 <= len(intents) <= MAX_INTENTS:
        raise ValueError(texts("evaluate.example_limits", file=path, rows=MAX_EXAMPLES, intents=MAX_INTENTS))
    # Whoever passes this file chooses to show it to the configured classifier.
    return [Example(f"{case.subject} {case.text}".strip(), case.intent, approved=True) for case in cases]


def _with_known_labels(
    cases: Sequence[Case], intents: set[str], path: Path, texts: Texts, *, strict: bool
) -> Iterator[Case]:
    """ "Order status" is `order_status`. Unless `strict`, a label that is no intent is out of scope."""
    spellings = {as_key(name): name for name in (*sorted(intents), OUT_OF_SCOPE)}
    for case in cases:
        label = spellings.get(as_key(case.intent))
        if strict and not label:
            known = ", ".join(spellings.values())
            raise ValueError(
                texts("evaluate.unknown_label", file=path, row=case.row, label=case.intent, known=known)
            )
        yield case._replace(intent=label or OUT_OF_SCOPE)


def _trained_on(
    examples: Sequence[Example], settings: Settings, agent: AgentClient | None
) -> Callable[[Question], Decision]:
    names = {e.intent: e.intent.replace("_", " ") for e in examples if e.intent != OUT_OF_SCOPE}
    classifier: Classifier = ByAgent(agent, names, examples) if agent else FromExamples(examples)
    return lambda asked: classifier.guess(asked.subject, asked.text).decide(settings.sorting.min_confidence)


def _write_predictions(results: Results, path: Path, texts: Texts) -> None:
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


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None


def _figures(results: Results) -> dict[str, object]:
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


def _show(results: Results, texts: Texts) -> None:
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
