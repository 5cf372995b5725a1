"""Erasure, retention and backup on SQLite: `python bench/privacy.py MAILS`."""

import random
import resource
import sys
import tempfile
import time
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path
from types import SimpleNamespace

from sqlalchemy import event, insert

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


@contextmanager
def timed(name):
    wall, cpu = time.perf_counter(), time.process_time()
    yield
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(
        f"{name}: {time.perf_counter() - wall:.2f} s, CPU {time.process_time() - cpu:.2f} s, peak {peak} MB"
    )


def main(folder, count):
    url, settings = f"sqlite:///{folder}/database", Settings()
    database = open_database(url, "info@winkel.example")
    fill(database, count)
    with database.write() as tx:
        task = ask_to_erase(tx, "k7@post.example", BOT)
        tx.tasks.move(task, State.APPROVED)
        begin_erasing(tx, task)
    with timed("erase"):
        carry_on(database, settings, task.id)
    with timed(f"rewriting {(folder / 'database').stat().st_size >> 20} MB alone"):
        purge(database)
    with timed("backup"):
        copying.back_up(url, folder / "backup")
    with timed("restore"):
        copying.load(folder / "backup", f"sqlite:///{folder}/restored")
    began, locks = [], []
    event.listen(database.engine, "begin", lambda _: began.append(time.perf_counter()))
    event.listen(database.engine, "commit", lambda _: locks.append(time.perf_counter() - began[-1]))
    with timed("retention"):
        drop_old_text(SimpleNamespace(database=database, settings=settings))
    locks.sort()
    print(
        f"its write locks: median {locks[len(locks) // 2] * 1000:.0f} ms, longest {locks[-1] * 1000:.0f} ms"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), int(sys.argv[1]))
