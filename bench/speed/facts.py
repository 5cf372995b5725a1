"""Order lookups and knowledge searches, on SQLite and PostgreSQL."""

import random
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from itertools import accumulate, product
from pathlib import Path

from bench.speed.measuring import DATABASES, empty_database, milliseconds, peak_megabytes, spread
from bench.speed.table import Row
from bot.facts import Gatherer, SourceSecrets
from core.handover import NeedsPerson
from core.intents import Route
from core.question import Question
from core.settings.root import Settings

NOW = datetime(2027, 3, 1, tzinfo=UTC)
SYLLABLES = [f"{first}{vowel}{last}" for first, vowel, last in product("bdklmprt", "aeiou", "lmnr")]
WORDS = ["verzending", "kosten", "retour", "dagen", *map("".join, product(SYLLABLES, repeat=2))]
ZIPF = list(accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))


def timed(work: str, calls: Iterable[Callable[[], object]]) -> Row:
    def attempt(call: Callable[[], object]) -> None:
        with suppress(NeedsPerson):
            call()

    first, *rest = (milliseconds(partial(attempt, call)) for call in calls)
    return Row(work, f"{spread(rest, 95)}; the first {first:.0f} ms; peak {peak_megabytes():.0f} MB")


def words(count: int) -> str:
    return " ".join(random.choices(WORDS, cum_weights=ZIPF, k=count))


def time_orders(gatherer: Gatherer, folder: Path, count: int) -> Iterator[Row]:
    with (folder / "orders.csv").open("w") as file:
        file.write("order,email,status,carrier,tracking,expected\n")
        file.writelines(
            f"{n},klant{n}@example.org,shipped,PostNL,3SABCD{n:07},2027-03-04\n" for n in range(count)
        )
    asked = (
        Question(text=f"Waar blijft bestelling {n}?", address=f"klant{n}@example.org")
        for n in random.sample(range(count), 200)
    )
    yield timed(
        f"{count:,} orders", (partial(gatherer.gather, Route.ORDERS, each, now=NOW) for each in asked)
    )


def time_knowledge(gatherer: Gatherer, folder: Path, count: int) -> Iterator[Row]:
    """The words follow Zipf's law, so the commonest stand in most passages."""
    for number in range(count // 100):
        sections = (f"## {words(2)}\n\n{words(20)}. {words(20)}.\n" for _ in range(100))
        (folder / "knowledge" / f"{number}.md").write_text("\n".join(sections))
    asked = [Question(text=f"Wat zijn de {words(4)}?") for _ in range(200)]
    yield timed(
        f"{count:,} passages, search", (partial(gatherer.search_knowledge, each.text, NOW) for each in asked)
    )
    yield timed(
        f"{count:,} passages, answer",
        (partial(gatherer.gather, Route.KNOWLEDGE, each, now=NOW) for each in asked),
    )


def rows(quick: bool) -> Iterator[Row]:
    random.seed(1)
    for kind in DATABASES:
        with tempfile.TemporaryDirectory() as name, empty_database(kind) as database:
            folder = Path(name)
            (folder / "knowledge").mkdir()
            gatherer = Gatherer(Settings(), folder, database, SourceSecrets())
            for passages in (100,) if quick else (100, 10_000):
                for row in (
                    *time_knowledge(gatherer, folder, passages),
                    *time_orders(gatherer, folder, 50 * passages),
                ):
                    yield row._replace(work=f"{row.work}, on {kind}")
