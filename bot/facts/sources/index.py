"""A whole table in memory, by address."""

from dataclasses import replace

from bot.facts.cells import shows_day_first
from bot.facts.layouts import Layout
from bot.facts.sources.records import Records, owners
from core.tables import Row, Table

_CELL = "\0"


class Index:
    """Holds a row as one string, which takes far less memory than its cells would."""

    def __init__(self, table: Table, layout: Layout, day_first: bool | None) -> None:
        self._columns = tuple(layout.columns)
        self._rows: dict[str, str | list[str]] = {}
        dates = set()
        for row in table.rows:
            together = " ".join(row.cells.values())
            # Two stray quotes make one cell of all the rows between them, other customers' too.
            if not row.misaligned and "\n" in together.replace("\r", "\n"):
                row = replace(row, misaligned=together)
            cells = (str(row.number), row.misaligned, *row.cells.values())
            packed = _CELL.join([cell.replace(_CELL, "") for cell in cells])
            for address in owners(row):
                self._add(address, packed)
            dates.update([row.cells[column][:10] for column in layout.dates])
        self._day_first = shows_day_first(dates, table.separator) if day_first is None else day_first

    def records_of(self, address: str, source: str, fresh: bool = True) -> Records:
        found = self._rows.get(address, [])
        rows = map(self._unpack, [found] if isinstance(found, str) else found)
        return Records(source=source, rows=tuple(rows), fresh=fresh, day_first=self._day_first)

    def _add(self, address: str, packed: str) -> None:
        found = self._rows.setdefault(address, packed)
        if isinstance(found, list):
            found.append(packed)
        elif found is not packed:
            self._rows[address] = [found, packed]

    def _unpack(self, packed: str) -> Row:
        number, misaligned, *cells = packed.split(_CELL)
        return Row(int(number), dict(zip(self._columns, cells, strict=True)), misaligned)
