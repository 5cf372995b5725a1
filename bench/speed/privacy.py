"""Erasure, retention and backup on SQLite."""

import random
import tempfile
import time
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path
from types import SimpleNamespace

from sqlalchemy import event, insert

from bench.speed.measuring import milliseconds, peak_megabytes, spread
from bench.speed.table import Row
from bot.flows.privacy.erasing import carry_on
from bot.flows.privacy.requests import ask_to_erase, begin_erasing
from bot.flows.privacy.retention import drop_old_text
from core.settings.root import Settings
from core.tasks import BOT, State
from storage import copying
from storage.database import open_database
from storage.purging import purge
from storage.tables import Mail, MailText


def fill(database, count):
    chance, vocabulary = random.Random(1), [f"woord{number}" for number in range(5000)]
    old = {
        "mailbox": database.mailbox,
        "received_at": database.clock() - timedelta(days=100),
        "stage": "done",
    }
    for start in range(1, count, 1000):
        ids = range(start, start + 1000)
        texts = {n: " ".join(chance.choices(vocabulary, k=60)) for n in ids}
        with database.unlocked() as session:
            session.exec(insert(Mail), params=[old | {"gmail_id": str(n), "thread_id": str(n)} for n in ids])
            session.exec(
                insert(MailText),
                params=[
                    {"mail_id": n, "address": f"k{n // 5}@post.example", "new_text": text, "body": text}
                    for n, text in texts.items()
                ],
            )


def measure(folder, count):
    def timed(work, run):
        return Row(
            f"{work}, {count:,} mails", f"{milliseconds(run) / 1000:.2f} s, peak {peak_megabytes():.0f} MB"
        )

    url, settings = f"sqlite:///{folder}/database", Settings()
    database = open_database(url, "info@winkel.example")
    fill(database, count)
    with database.write() as tx:
        task = ask_to_erase(tx, "k7@post.example", BOT)
        tx.tasks.move(task, State.APPROVED)
        begin_erasing(tx, task)
    yield timed("Erasing a customer", lambda: carry_on(database, settings, task.id))
    yield timed(f"Rewriting {(folder / 'database').stat().st_size >> 20} MB", lambda: purge(database))
    yield timed("Backup", lambda: copying.back_up(url, folder / "backup"))
    yield timed("Restore", lambda: copying.load(folder / "backup", f"sqlite:///{folder}/restored"))
    began, locks = [], []
    event.listen(database.engine, "begin", lambda _: began.append(time.perf_counter()))
    event.listen(database.engine, "commit", lambda _: locks.append(1000 * (time.perf_counter() - began[-1])))
    yield timed("Retention", lambda: drop_old_text(SimpleNamespace(database=database, settings=settings)))
    yield Row("Retention's write locks", spread(locks, 100))


def rows(quick: bool) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        yield from measure(Path(scratch), 2_000 if quick else 100_000)
