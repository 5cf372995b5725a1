"""Twenty mailboxes in Shadow on PostgreSQL, without a model, served by one bot and by two.

The database and the stand-ins take their share of the same cores.
"""

import os
import time
from collections.abc import Iterator
from itertools import cycle, islice
from typing import NamedTuple

from bench.stage import Stage, composed, letters
from bench.table import Row
from tests import postgres

MAILBOXES = 20
IDLE_SECONDS = 5


class Run(NamedTuple):
    mails_a_second: float
    idle_share: float
    megabytes: float


def serve(bots: int, count: int) -> Run:
    with (
        postgres.server() as url,
        Stage(
            mailboxes=MAILBOXES, limits=False, with_model=False, database_url=url.format("postgres")
        ) as stage,
    ):
        mails = [
            (gmail, composed(letter, gmail))
            for gmail, letter in islice(zip(cycle(stage.gmails), letters(), strict=False), count)
        ]
        stage.start(*["bot"] * bots)
        time.sleep(IDLE_SECONDS)  # The jobs that run at the start.
        used = stage.processor_seconds()
        time.sleep(IDLE_SECONDS)
        idle_share = (stage.processor_seconds() - used) / IDLE_SECONDS
        began = time.monotonic()
        for gmail, raw in mails:
            gmail.receive(raw)
        stage.wait("the cards", lambda: stage.sorted_mails() == count and not stage.stale_cards(), 120, 0.2)
        seconds = time.monotonic() - began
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
