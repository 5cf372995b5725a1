"""`/proeftijd stats`, the App Home and the ladder's review with a year of mail stored.

The product counts one day of mail; that day's rows and tallies are then copied to the other days. All drafts
of an intent share one epoch, the review's worst case.
"""

import random
import statistics
from collections.abc import Iterator
from datetime import timedelta
from functools import partial
from types import SimpleNamespace

from sqlalchemy import Column, Integer, MetaData, Table, insert, literal, select, text, true

from bench.records import add_draft, add_mail
from bench.speed.measuring import DATABASES, empty_database, milliseconds
from bench.speed.table import Row
from bot.flows.reports.ledger import add_to_day, update_tallies
from bot.flows.reports.report import tallies
from bot.flows.reports.request import Period, Request
from bot.flows.today import today
from bot.flows.trust.review import count_evidence, review_ladder
from bot.slack.commands.stats import stats
from bot.slack.look import Look
from bot.slack.reports.home import home_view
from core.ladder import Phase
from core.settings.root import Settings
from storage.tables import Draft, Mail
from storage.tables.figures import Span, TallyEntry

SETTINGS = Settings()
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
    update_tallies(database, SETTINGS)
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

    asked = {
        **{f"stats {typed}": partial(stats, caller, [typed]) for typed in ("week", "30d", "90d", "all")},
        "App Home": partial(home_view, [desk], "U1"),
        "a rating, then stats": lambda: (change(), stats(caller, [])),
    }
    return asked, {"the ladder's review": review}


def compared(small, large):
    """By name, the median milliseconds at either size. They take turns, so that noise hits both."""
    rounds = {
        name: [(milliseconds(small[name]), milliseconds(large[name])) for _ in range(9)] for name in small
    }
    return {name: tuple(map(statistics.median, zip(*times, strict=True))) for name, times in rounds.items()}


def rows(quick: bool) -> Iterator[Row]:
    few, many = 10_000, 40_000 if quick else 1_000_000
    for kind in DATABASES:
        with empty_database(kind) as small, empty_database(kind) as large:
            fill(small, few // DAYS)
            fill(large, many // DAYS)
            asked, upkeep = map(compared, work(small), work(large))
        slowest = max(asked, key=lambda name: asked[name][1])
        ratio = max(at_many / at_few for at_few, at_many in asked.values())
        yield Row(
            f"`/proeftijd stats` and App Home with {many:,} mails stored, on {kind}",
            f"{asked[slowest][1]:.0f} ms for the slowest ({slowest}); each at most {ratio:.2f} × as slow; "
            + ", ".join(f"{name} {at_many:.0f} ms" for name, (_, at_many) in upkeep.items()),
            f"at {few:,}: {asked[slowest][0]:.0f} ms",
            "under 200 ms, and at most twice as slow",
            asked[slowest][1] < 200 and ratio <= 2,
        )
