"""A whole table, by address."""

import json
import sqlite3
import weakref
from collections.abc import Iterator
from dataclasses import replace

from bot.facts.cells import shows_day_first
from bot.facts.layouts import Layout
from bot.facts.sources.records import LookupFailed, Records, owners
from core.spreadsheets import Row, Table


class Index:
    """Lives in a nameless SQLite file, so that a large table takes no more memory than a small one.

    Serves one thread at a time.
    """

    def __init__(self, table: Table, layout: Layout, day_first: bool | None) -> None:
        self._layout = layout
        self._database = sqlite3.connect("", check_same_thread=False)
        weakref.finalize(self, self._database.close)
        dates: set[str] = set()
        try:
            with self._database as database:
                database.execute("CREATE TABLE records (address TEXT, record TEXT)")
                database.executemany("INSERT INTO records VALUES (?, ?)", _entries(table, layout, dates))
                database.execute("CREATE INDEX by_address ON records (address)")
        except sqlite3.OperationalError as error:  # Such as a full disk.
            raise LookupFailed("file", error=error) from error
        self._day_first = shows_day_first(dates, table.separator) if day_first is None else day_first

    def records_of(self, address: str, source: str, fresh: bool = True) -> Records:
        found = self._database.execute("SELECT record FROM records WHERE address = ?", [address])
        rows = (
            Row(number, dict(zip(self._layout.columns, cells, strict=True)), misaligned)
            for number, misaligned, *cells in (json.loads(record) for (record,) in found)
        )
        return Records(source=source, rows=tuple(rows), fresh=fresh, day_first=self._day_first)


def _entries(table: Table, layout: Layout, dates: set[str]) -> Iterator[tuple[str, str]]:
    """Adds to `dates` those that it meets."""
    for row in table.rows:
        together = " ".join(row.cells.values())
        # Two stray quotes make one cell of all the rows between them, other customers' too.
        if not row.misaligned and "\n" in together.replace("\r", "\n"):
            row = replace(row, misaligned=together)
        record = json.dumps([row.number, row.misaligned, *row.cells.values()])
        for address in owners(row):
            yield address, record
        dates.update([row.cells[column][:10] for column in layout.dates])
