"""Tables as people really save them: a CSV in any of Excel's dialects, or a workbook."""

import csv
import io
import re
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import islice
from typing import BinaryIO

from core.catalogue import Texts
from core.text import decode, fold

MAX_BYTES = 200_000_000
HEADER_WITHIN_ROWS = 50

Columns = Mapping[str, Sequence[str]]  # Our name for a column, and the headings it may have, best first.

_SEPARATORS = ",;\t|"
_MOST_READINGS = 5  # Of one text, after open quotes.
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_LINE = re.compile(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n")


class Unreadable(ValueError):
    """A file or a value cannot be read. The cause has a text in the catalogue under `unreadable.`."""

    def __init__(self, cause: str, **values: object) -> None:
        self.cause = cause
        self.values = values
        super().__init__(self.explain(Texts("en")))

    def explain(self, texts: Texts) -> str:
        return texts(f"unreadable.{self.cause}", **self.values)


@dataclass(frozen=True, slots=True)
class Row:
    number: int  # As a spreadsheet shows it.
    cells: dict[str, str]  # Every column that was asked for, trimmed; "" where there is none.
    misaligned: str = ""  # All of the row's text, if a stray quote or separator may have shifted its cells.


@dataclass(frozen=True)
class Table:
    rows: Iterator[Row]  # Read as they are asked for, once; without the empty ones.
    separator: str = ""


class _BadlyQuoted(list[str]):
    """The cells of a line whose quotes do not pair up."""


class _Unended(list[str]):
    """The cells of a last line that has no line end, and so may have been cut off."""


def read_table(file: BinaryIO, columns: Columns, required: Collection[str]) -> Table:
    """The rows under the first header that has the `required` columns."""
    if file.seek(0, io.SEEK_END) > MAX_BYTES:
        raise Unreadable("too_large", megabytes=MAX_BYTES // 1_000_000)
    file.seek(0)
    if file.read(4) in _WORKBOOK_SIGNATURES:
        return _first_table((("", sheet) for sheet in _sheets(file)), columns, required)
    file.seek(0)
    text = decode(file.read())
    if not text or text.isspace():
        raise Unreadable("empty")
    return _first_table(((each, _csv_rows(text, each)) for each in _SEPARATORS), columns, required)


def table_of(rows: Iterable[Sequence[object]], columns: Columns, required: Collection[str]) -> Table:
    """Like `read_table`, for cells that have been split already."""
    return _first_table([("", rows)], columns, required)


def as_key(words: str) -> str:
    """Equal for "E-mail adres" and "emailadres"."""
    return "".join(filter(str.isalnum, fold(words)))


def _first_table(
    readings: Iterable[tuple[str, Iterable[Sequence[object]]]], columns: Columns, required: Collection[str]
) -> Table:
    missing = list(required)
    for separator, reading in readings:
        rows = enumerate(reading, start=1)
        for _, header in islice(rows, HEADER_WITHIN_ROWS):
            headings = [as_key(_text(cell)) for cell in header]
            found = _find_headings(headings, columns)
            if all(name in found for name in required):
                places = _places(headings, found)
                return Table(_rows(rows, places, columns, len(header)), separator)
            missing = min(missing, [name for name in required if name not in found], key=len)
    raise Unreadable("no_column", column=missing[0], headings=", ".join(columns[missing[0]][:4]))


def _find_headings(headings: list[str], columns: Columns) -> dict[str, str]:
    # Reversed, so that a column's best heading is the one that stays.
    wanted = ((name, as_key(heading)) for name, known in columns.items() for heading in reversed(known))
    return {name: heading for name, heading in wanted if heading in headings}


def _places(headings: list[str], found: dict[str, str]) -> dict[str, int]:
    for heading in found.values():
        if headings.count(heading) > 1:
            raise Unreadable("double_column", heading=heading)
    return {name: headings.index(heading) for name, heading in found.items()}


def _rows(
    rows: Iterator[tuple[int, Sequence[object]]], places: dict[str, int], columns: Columns, width: int
) -> Iterator[Row]:
    blank = dict.fromkeys(columns, "")
    for number, row in rows:
        cells = {name: _text(row[place]) for name, place in places.items() if place < len(row)}
        cut_off = isinstance(row, _Unended) and len(row) < width
        if cut_off or isinstance(row, _BadlyQuoted) or any(map(_text, row[width:])):
            yield Row(number, blank | cells, misaligned=" ".join(map(_text, row)))
        elif any(cells.values()):
            yield Row(number, blank | cells)


def _text(cell: object) -> str:
    if isinstance(cell, str):
        return cell.strip()
    if isinstance(cell, float):
        return f"{cell:.15g}"  # A spreadsheet keeps 15 digits, and holds 1001 as 1001.0.
    if isinstance(cell, date):
        return cell.isoformat()
    return "" if cell is None else str(cell)


def _csv_rows(text: str, separator: str) -> Iterator[list[str]]:
    unread = (line[0] for line in _LINE.finditer(text))  # A StringIO would copy it, at four bytes a letter.
    again: deque[str] = deque()
    current: list[str] = []  # The lines of the row being read.
    wasted = 0

    def lines() -> Iterator[str]:
        while line := again.popleft() if again else next(unread, ""):
            current.append(line)
            yield line

    while True:
        try:
            for row in csv.reader(lines(), delimiter=separator, skipinitialspace=True, strict=True):
                yield row if current[-1].endswith(("\n", "\r")) else _Unended(row)
                current.clear()
            return
        except csv.Error:
            wasted += sum(map(len, current))
            if wasted > _MOST_READINGS * len(text):
                raise Unreadable("quotes") from None
            # Go on at the next line: an open quote must not swallow other customers' rows.
            yield _BadlyQuoted(cell.strip('"') for cell in current[0].split(separator))
            again.extendleft(reversed(current[1:]))
            current.clear()


def _sheets(file: BinaryIO) -> Iterator[Iterable[Sequence[object]]]:
    from python_calamine import CalamineError, CalamineWorkbook

    file.seek(0)
    try:
        workbook = CalamineWorkbook.from_filelike(file)
        for name in workbook.sheet_names:
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
            if sheet.height:
                yield sheet.iter_rows()
    except CalamineError as error:
        raise Unreadable("workbook", error=error) from error
