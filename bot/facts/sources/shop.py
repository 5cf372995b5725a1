from collections.abc import Iterable

from bot.facts.layouts import ORDERS
from bot.facts.sources.records import Records, owners
from core.spreadsheets import Row


def shop_records(source: str, orders: Iterable[dict[str, str]], address: str) -> Records:
    """A shop's search is loose: for an@example.org it also finds jan@example.org."""
    blank = dict.fromkeys(ORDERS.columns, "")
    rows = (Row(number, blank | cells) for number, cells in enumerate(orders, start=1))
    return Records(source=source, rows=tuple(row for row in rows if address in owners(row)))
