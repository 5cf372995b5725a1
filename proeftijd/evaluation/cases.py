"""Labelled mail, read from a table."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from core.catalogue import Texts
from core.intents import OUT_OF_SCOPE
from core.lessons import Example
from core.spreadsheets import Unreadable, as_key, read_table

MAX_EXAMPLES = 20_000
MAX_INTENTS = 200

_COLUMNS = {
    "text": ("text", "tekst", "body", "bericht", "message"),
    "intent": ("intent", "label", "intentie"),
    "subject": ("subject", "onderwerp"),
}


class Case(NamedTuple):
    row: int
    subject: str
    text: str
    intent: str


def read_cases(path: Path, texts: Texts) -> list[Case]:
    try:
        with path.open("rb") as file:
            rows = list(read_table(file, _COLUMNS, ("text", "intent")).rows)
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


def read_examples(path: Path, texts: Texts) -> list[Example]:
    cases = read_cases(path, texts)
    cases = list(with_known_labels(cases, {case.intent for case in cases}, path, texts, strict=True))
    intents = {case.intent for case in cases}
    if len(cases) > MAX_EXAMPLES or not 2 <= len(intents) <= MAX_INTENTS:
        raise ValueError(texts("evaluate.example_limits", file=path, rows=MAX_EXAMPLES, intents=MAX_INTENTS))
    # Whoever passes this file chooses to show it to the configured classifier.
    return [Example(f"{case.subject} {case.text}".strip(), case.intent, approved=True) for case in cases]


def with_known_labels(
    cases: Sequence[Case], intents: set[str], path: Path, texts: Texts, *, strict: bool
) -> Iterator[Case]:
    """The label "Order status" is `order_status`. Unless `strict`, an unknown one is out of scope."""
    spellings = {as_key(name): name for name in (*sorted(intents), OUT_OF_SCOPE)}
    for case in cases:
        label = spellings.get(as_key(case.intent))
        if strict and not label:
            known = ", ".join(spellings.values())
            raise ValueError(
                texts("evaluate.unknown_label", file=path, row=case.row, label=case.intent, known=known)
            )
        yield case._replace(intent=label or OUT_OF_SCOPE)
