"""The one interface of every source of orders and invoices."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol

from core.spreadsheets import Row, Unreadable

_ADDRESS = re.compile(r"[^\s,;<>\"]+")


class LookupFailed(Unreadable):
    """A source gave no usable answer. The message holds no address and no secret."""


class BadRow(Exception):
    def __init__(self, source: str, row: Row, cause: Unreadable) -> None:
        self.source = source
        self.number = row.number
        self.cause = cause


@dataclass(frozen=True, kw_only=True)
class Records:
    source: str
    rows: tuple[Row, ...]
    fresh: bool = True
    day_first: bool | None = None

    @contextmanager
    def reading(self, row: Row) -> Iterator[None]:
        """Adds to a cell's fault where the team can find it."""
        try:
            yield
        except Unreadable as cause:
            raise BadRow(self.source, row, cause) from cause


class Source(Protocol):
    name: str

    def records_of(self, address: str, now: datetime) -> Records:
        """Only this address's rows. There is no way to ask by number, so no way to get someone else's."""


def owners(row: Row) -> set[str]:
    words = _ADDRESS.findall((row.misaligned or row.cells["email"]).lower())
    return {word.removeprefix("mailto:") for word in words if "@" in word}
