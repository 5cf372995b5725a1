"""Times `/proeftijd stats`, the App Home and the ladder's review with a year of mail stored.

Run as `python -m bench.stats [sqlite] [postgresql]`. The product counts one day of mail; that day's rows and
tallies are then copied to the other days. All drafts of an intent share one epoch, the review's worst case.
"""

import random
import statistics
import sys
import tempfile
import time
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from types import SimpleNamespace

from sqlalchemy import Column, Integer, MetaData, Table, insert, literal, select, text, true

from bot.flows.reports.ledger import add_to_day, catch_up
from bot.flows.reports.report import tallies
from bot.flows.reports.request import Period, Request
from bot.flows.team.oncall import today
from bot.flows.trust.review import count_evidence, review_ladder
from bot.slack.commands.stats import stats
from bot.slack.look import Look
from bot.slack.reports.home import home_view
from core.ladder import Phase
from core.settings.root import Settings
from storage.database import open_database
from storage.tables import Draft, Mail
from storage.tables.figures import Span, TallyEntry
from tests import postgres
from tests.bot.flows.reports.records import add_draft, add_mail

SETTINGS = Settings()
SIZES = (10_000, 1_000_000)
DAYS = 400


def fill(database, a_day):
    chance = random.Random(1)
    with database.write() as tx:
        for intent in SETTINGS.intents:
            tx.ladder.enrol(intent).phase = Phase.SUGGEST
        for _ in range(a_day):
            replied = tx.now + timedelta(seconds=chance.lognormvariate(8, 1.5))
            mail = add_mail(tx, 0, chance.choice(list(SETTINGS.intents)), tokens=900, closed_at=replied)
            add_draft(
                tx, mail, distance=chance.random() ** 2, bad_at=tx.now if chance.random() < 0.2 else None
            )
    catch_up(database, SETTINGS)
    copy_rows(database, a_day)
    with database.write() as tx:
        day = today(tx, SETTINGS)
        for _, intent, tally in list(tallies(tx, Span.DAY, Request(None, Period(day, day)))):
            for back in range(1, DAYS):
                add_to_day(tx, day - timedelta(days=back), intent, tally)
    count_evidence(database, SETTINGS)


def copy_rows(database, a_day):
    days = Table(
        "days", MetaData(), Column("shift", Integer), Column("at", Mail.__table__.c.received_at.type)
    )
    with database.unlocked() as session:
        run = session.connection().execute
        days.create(session.connection())
        now = database.clock()
        run(insert(days), [{"shift": n * a_day, "at": now - timedelta(days=n)} for n in range(1, DAYS)])
        if database.engine.name == "postgresql":
            run(text("SET LOCAL session_replication_role = replica"))  # No triggers: the entries come first.
        for table in (TallyEntry.__table__, Mail.__table__, Draft.__table__):
            source = select(*(moved(column, days) for column in table.c)).select_from(
                days.join(table, true())
            )
            run(insert(table).from_select(table.c.keys(), source.order_by(days.c.shift)))
        run(TallyEntry.__table__.update().where(TallyEntry.stale).values(stale=False))
        if database.engine.name == "postgresql":
            run(text("ANALYZE"))  # As autovacuum would have.


def moved(column, days):
    if column.name in ("id", "mail_id"):
        return column + days.c.shift
    if column.name in ("gmail_id", "thread_id"):
        return column.concat(literal("-")).concat(days.c.shift.cast(column.type))
    return days.c.at if column.name in ("received_at", "made_at") else column


def work(database):
    desk = SimpleNamespace(database=database, settings=SETTINGS)
    caller = SimpleNamespace(desk=desk, look=Look(SETTINGS))

    def change():
        with database.write() as tx:
            draft = tx.drafts.get(1)
            draft.rated = not draft.rated

    def review():
        with database.write() as tx:
            review_ladder(tx, SETTINGS, everything=True)

    return {
        **{f"stats {typed}": partial(stats, caller, [typed]) for typed in ("week", "30d", "90d", "all")},
        "App Home": partial(home_view, [desk], "U1"),
        "a rating, then stats": lambda: (change(), stats(caller, [])),
        "review, under the lock": review,
        "count, outside the lock": lambda: (change(), count_evidence(database, SETTINGS)),
    }


def milliseconds(run):
    start = time.perf_counter()
    run()
    return (time.perf_counter() - start) * 1000


@contextmanager
def filled(kind, size):
    with postgres.server() if kind == "postgresql" else tempfile.TemporaryDirectory() as place:
        url = place.format("postgres") if kind == "postgresql" else f"sqlite:///{place}/bench.sqlite3"
        database = open_database(url, "info@winkel.example")
        fill(database, size // DAYS)
        yield work(database)
        database.close()


for kind in sys.argv[1:] or ["sqlite", "postgresql"]:
    with filled(kind, SIZES[0]) as small, filled(kind, SIZES[1]) as large:
        for name in small:
            rounds = [(milliseconds(small[name]), milliseconds(large[name])) for _ in range(9)]
            few, many = map(statistics.median, zip(*rounds, strict=True))
            print(f"{kind:11}{name:24}{few:7.1f} ms at 10,000 {many:7.1f} ms at 1,000,000 {many / few:6.2f}×")
