"""Resident memory after each batch of the shop's usual mail. Order questions are in Suggest."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from sqlmodel import col

from bench.speed.stage import Stage, letters
from bench.speed.table import Row
from core.ladder import Phase
from core.tasks import State
from storage.tables import Task

BATCHES = 20
WARM_AFTER = 4  # Batches, in which the threads, connections and caches fill.
FLAT = 1.05


def rows(quick: bool) -> Iterator[Row]:
    batch, mails = 25 if quick else 500, letters()
    sizes = defaultdict(list)
    with Stage(limits=False) as stage:
        stage.put_in(Phase.SUGGEST, "order_status")
        stage.start("agent", "bot", "gateway")
        used = stage.processor_seconds()
        for total in range(batch, batch * BATCHES + 1, batch):
            for letter in islice(mails, batch):
                letter.deliver(stage.gmail)
            stage.wait("the batch", lambda total=total: has_settled(stage, total), 300, 0.25)
            for name, process in stage.processes:
                sizes[name].append(process.memory_info().rss / 1e6)
        cost = (stage.processor_seconds() - used) / total * 1000
    yield Row(
        f"Memory over {total:,} mails",
        ", ".join(f"{name} {max(its):.0f} MB" for name, its in sizes.items())
        + f"; together {cost:.0f} ms of processor time a mail",
        f"after {batch * WARM_AFTER:,}: "
        + ", ".join(f"{name} {its[WARM_AFTER - 1]:.0f} MB" for name, its in sizes.items()),
        f"each process under 250 MB, and flat: within {FLAT - 1:.0%}",
        all(max(its) < min(250, FLAT * its[WARM_AFTER - 1]) for its in sizes.values()),
    )


def has_settled(stage: Stage, total: int) -> bool:
    busy = col(Task.state).in_((State.APPROVED, State.RUNNING))
    return stage.sorted_mails() == total and not stage.count(Task, busy) and not stage.stale_cards()
