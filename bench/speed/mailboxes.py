"""Twenty mailboxes in Shadow on PostgreSQL, without a model, served by one bot and by two.

The database and the stand-ins take their share of the same cores.
"""

import os
import time
from collections.abc import Iterator
from itertools import cycle, islice
from typing import NamedTuple

from bench import postgres
from bench.speed.stage import Stage, composed, letters
from bench.speed.table import Row

MAILBOXES = 20
IDLE_SECONDS = 5


class Run(NamedTuple):
    mails_a_second: float
    idle_share: float
    megabytes: float


def work_off(stage: Stage, count: int) -> float:
    """Seconds until each of this many new mails has its card."""
    mails = [
        (gmail, composed(letter, gmail))
        for gmail, letter in zip(cycle(stage.gmails), islice(letters(), count))
    ]
    total, began = stage.sorted_mails() + count, time.monotonic()
    for gmail, raw in mails:
        gmail.receive(raw)
    stage.wait("the cards", lambda: stage.sorted_mails() == total and not stage.stale_cards(), 180, 0.2)
    return time.monotonic() - began


def serve(bots: int, count: int) -> Run:
    with (
        postgres.server() as url,
        Stage(
            mailboxes=MAILBOXES, limits=False, with_model=False, database_url=url.format("postgres")
        ) as stage,
    ):
        stage.start(*["bot"] * bots)
        work_off(stage, 3 * bots * MAILBOXES)  # Each bot reads each mailbox's files at its first mail.
        used = stage.processor_seconds()
        time.sleep(IDLE_SECONDS)
        idle_share = (stage.processor_seconds() - used) / IDLE_SECONDS
        seconds = work_off(stage, count)
        return Run(
            count / seconds, idle_share, max(bot.memory_info().rss for _, bot in stage.processes) / 1e6
        )


def rows(quick: bool) -> Iterator[Row]:
    count = 200 if quick else 600
    one, two = serve(1, count), serve(2, count)
    gain = two.mails_a_second / one.mails_a_second
    yield Row(
        f"{MAILBOXES} mailboxes on PostgreSQL, limits lifted: {count:,} mails to their cards",
        f"{two.mails_a_second:.0f} mails a second with two bots: {gain:.2f} × one, "
        f"on {os.cpu_count()} cores shared with the database and the stand-ins",
        f"one bot: {one.mails_a_second:.0f} mails a second, {one.megabytes:.0f} MB, "
        f"{one.idle_share:.0%} of a core when idle",
        "report",
    )
