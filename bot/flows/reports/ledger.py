"""Keeps the tallies equal to a straight count, at a cost that depends only on what changed.

The database marks a mail's entry stale. Its old marks then go out of the tallies and its new ones go in,
in one transaction under the mailbox's lock, so two bots cannot count a mail twice.
"""

from collections import defaultdict
from datetime import date
from zoneinfo import ZoneInfo

from bot.flows.reports.marks import Mark, marks_of
from bot.flows.reports.sums import Tally
from core.settings.root import Settings
from storage.database import Database
from storage.tables.figures import Span
from storage.transaction import Transaction

_MAILS_A_TURN = 50  # A click may be waiting for the lock.


def update_tallies(database: Database, settings: Settings) -> None:
    while _is_behind(database):
        with database.write() as tx:
            _recount_some(tx, settings.company.time_zone)


def add_to_day(tx: Transaction, day: date, intent: str, change: Tally) -> None:
    for span, first_day in ((Span.DAY, day), (Span.MONTH, day.replace(day=1))):
        row = tx.figures.tally(span, first_day, intent)
        row.counts, row.histograms = Tally.sum([Tally.unpack(row.counts, row.histograms), change]).pack()


def _is_behind(database: Database) -> bool:
    with database.read() as tx:
        return bool(tx.figures.stale_entries(1))


def _recount_some(tx: Transaction, zone: ZoneInfo) -> None:
    entries = tx.figures.stale_entries(_MAILS_A_TURN)
    dossiers = tx.figures.dossiers([entry.mail_id for entry in entries])
    changes: defaultdict[tuple[date, str], Tally] = defaultdict(Tally)
    for entry in entries:
        dossier = dossiers[entry.mail_id]
        day, marks = dossier.mail.received_at.astimezone(zone).date(), list(marks_of(dossier))
        for mark in map(Mark._make, entry.marks):
            changes[entry.day or day, mark.intent].book(mark, -1)
        for mark in marks:
            changes[day, mark.intent].book(mark)
        entry.day, entry.marks, entry.stale = day, marks, False
    for (day, intent), change in changes.items():
        add_to_day(tx, day, intent, change)
