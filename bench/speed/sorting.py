"""The built-in classifier: its speed, and its score on the labelled mails."""

import csv
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from bench.speed.measuring import milliseconds, peak_megabytes
from bench.speed.table import Row
from bot.triage import Sorter
from core.intents import OUT_OF_SCOPE
from core.lessons import Example, Lessons
from core.question import Question
from core.settings.root import Settings

MAILS = Path(__file__).parents[2] / "tests/bot/triage/mails"


def mails(name: str) -> list[dict[str, str]]:
    with (MAILS / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def score(sorter: Sorter, name: str) -> Row:
    labelled, began = mails(name), time.perf_counter()
    intents = [sorter.sort(Question(subject=m["subject"], text=m["text"])).intent for m in labelled]
    each = (time.perf_counter() - began) / len(labelled) * 1000
    accepted = [got == m["intent"] for m, got in zip(labelled, intents, strict=True) if got != OUT_OF_SCOPE]
    in_scope = sum(m["intent"] != OUT_OF_SCOPE for m in labelled)
    return Row(
        f"Sorting the {name} mails",
        f"precision {sum(accepted) / len(accepted):.1%}, coverage {sum(accepted) / in_scope:.1%}, "
        f"{each:.1f} ms a mail",
    )


def rows(_quick: bool) -> Iterator[Row]:
    corrections = tuple(Example(m["text"], m["intent"], approved=False) for m in mails("calibration")[:500])
    for count in (0, 10, len(corrections)):
        took = milliseconds(partial(Sorter, Settings(), Lessons(examples=corrections[:count])))
        yield Row(f"Training with {count} corrections", f"{took:.0f} ms, peak {peak_megabytes():.0f} MB")
    sorter, long = Sorter(Settings()), Question(text="Waar blijft mijn pakket? " * 40_000)
    yield Row("Sorting a mail of 1 MB", f"{milliseconds(partial(sorter.sort, long)):.1f} ms")
    yield from (score(sorter, name) for name in ("everyday", "development", "calibration", "holdout"))
