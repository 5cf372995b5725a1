"""Time order lookups and knowledge searches: python bench/facts.py [URL of an empty database]"""

import random
import resource
import sys
import tempfile
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from itertools import accumulate, product
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

from bot.facts import Gatherer, SourceSecrets
from core.handover import NeedsPerson
from core.intents import Route
from core.question import Question
from core.settings.root import Settings
from storage.database import open_database

NOW = datetime(2027, 3, 1, tzinfo=UTC)
SYLLABLES = [f"{first}{vowel}{last}" for first, vowel, last in product("bdklmprt", "aeiou", "lmnr")]
WORDS = ["verzending", "kosten", "retour", "dagen", *map("".join, product(SYLLABLES, repeat=2))]
ZIPF = list(accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))


def report(work: str, calls: Iterable[Callable[[], object]]) -> None:
    times = []
    for call in calls:
        start = perf_counter()
        with suppress(NeedsPerson):
            call()
        times.append(1000 * (perf_counter() - start))
    first, *rest = times
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    p95 = quantiles(rest, n=20)[-1]
    print(
        f"{work:28} first {first:6.0f} ms  median {median(rest):5.1f} ms  p95 {p95:5.1f} ms  peak {peak} MB"
    )


def words(count: int) -> str:
    return " ".join(random.choices(WORDS, cum_weights=ZIPF, k=count))


def time_orders(gatherer: Gatherer, folder: Path, count: int) -> None:
    with (folder / "orders.csv").open("w") as file:
        file.write("order,email,status,carrier,tracking,expected\n")
        file.writelines(
            f"{n},klant{n}@example.org,shipped,PostNL,3SABCD{n:07},2027-03-04\n" for n in range(count)
        )
    asked = (
        Question(text=f"Waar blijft bestelling {n}?", address=f"klant{n}@example.org")
        for n in random.sample(range(count), 200)
    )
    report(f"{count:,} orders", (partial(gatherer.gather, Route.ORDERS, each, now=NOW) for each in asked))


def time_knowledge(gatherer: Gatherer, folder: Path, count: int) -> None:
    """The words follow Zipf's law, so the commonest stand in most passages."""
    for number in range(count // 100):
        sections = (f"## {words(2)}\n\n{words(20)}. {words(20)}.\n" for _ in range(100))
        (folder / "knowledge" / f"{number}.md").write_text("\n".join(sections))
    asked = [Question(text=f"Wat zijn de {words(4)}?") for _ in range(200)]
    report(
        f"{count:,} passages, search", (partial(gatherer.search_knowledge, each.text, NOW) for each in asked)
    )
    report(
        f"{count:,} passages, answer",
        (partial(gatherer.gather, Route.KNOWLEDGE, each, now=NOW) for each in asked),
    )


def main() -> None:
    random.seed(1)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "knowledge").mkdir()
        database = open_database(sys.argv[1] if sys.argv[1:] else f"sqlite:///{folder}/bench.sqlite3")
        gatherer = Gatherer(Settings(), folder, database, SourceSecrets())
        for count in (100, 10_000):
            time_knowledge(gatherer, folder, count)
        for count in (5_000, 500_000):
            time_orders(gatherer, folder, count)


if __name__ == "__main__":
    main()
