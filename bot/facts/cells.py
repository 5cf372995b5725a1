"""Dates and amounts as they stand in a cell. What can be read in two ways is not read."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal
from functools import cache
from zoneinfo import ZoneInfo

from babel.dates import get_day_names, get_month_names

from core.spreadsheets import Unreadable, as_key
from core.text import fold

_LONGEST = 60
_NOTHING = {"", "nvt", "na", "null", "none", "onbekend", "unknown", "nnb", "tbd"}
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_SERIAL = re.compile(r"([4-6]\d{4})(?:\.\d+)?")
_NUMERIC = re.compile(r"(\d{1,2})([-/.])(\d{1,2})\2(\d{4}|\d{2})\b")
_TIME = re.compile(r"[ t,]+\d{1,2}:\d\d(?::\d\d)?(?: ?[ap]m)?$")

_CURRENCIES = {"€": "EUR", "euro": "EUR", "eur": "EUR", "$": "USD", "usd": "USD", "£": "GBP", "gbp": "GBP"}
_CURRENCY = re.compile("|".join(map(re.escape, _CURRENCIES)))
_AMOUNT = re.compile(
    r"(?P<whole>\d+|\d{1,3}(?P<group>[.,'])\d{3}(?:(?P=group)\d{3})*)(?:(?!(?P=group))[.,](?P<part>\d+|-+))?"
)


def _is_blank(cell: str) -> bool:
    return as_key(cell) in _NOTHING


def read_date(cell: str, day_first: bool | None, zone: ZoneInfo) -> date | None:
    if _is_blank(cell):
        return None
    if serial := _SERIAL.fullmatch(cell):
        return _SPREADSHEET_EPOCH + timedelta(days=int(serial[1]))
    with suppress(ValueError, OverflowError):
        moment = datetime.fromisoformat(cell)
        return (moment.astimezone(zone) if moment.tzinfo else moment).date()
    parts = _year_month_day(cell, day_first) if len(cell) <= _LONGEST else None
    with suppress(ValueError):
        if parts:
            year, month, day = parts
            return date(year + 2000 if year < 100 else year, month, day)
    raise Unreadable("date", value=cell[:_LONGEST])


def shows_day_first(cells: Iterable[str], separator: str) -> bool | None:
    """What a table's own dates show. Only a date with slashes is ever written month first unasked."""
    dates = [found for cell in cells if (found := _NUMERIC.match(cell))]
    day_first = any(int(found[1]) > 12 for found in dates)
    month_first = any(int(found[3]) > 12 for found in dates)
    if day_first or month_first:
        return None if day_first and month_first else day_first
    # Excel saves with semicolons only in countries that put the day first.
    return True if separator == ";" or all(found[2] != "/" for found in dates) else None


def read_amount(cell: str) -> tuple[Decimal, str]:
    """The amount, and its currency if the cell names one."""
    text = "".join(fold(cell[:_LONGEST]).split())
    currency = _CURRENCY.search(text)
    digits = _CURRENCY.sub("", text, count=1)
    if re.fullmatch(r"\d{1,3}[.,]\d{3}", digits):
        raise Unreadable("ambiguous_amount", value=cell)
    found = _AMOUNT.fullmatch(digits)
    if not found or len(found["whole"]) > 15:
        raise Unreadable("amount", value=cell[:_LONGEST])
    amount = Decimal(f"{as_key(found['whole'])}.{(found['part'] or '').strip('-')}0")
    return amount.quantize(Decimal("0.01"), ROUND_HALF_UP), _CURRENCIES[currency[0]] if currency else ""


def read_currency(cell: str) -> str:
    code = _CURRENCIES.get(fold(cell), cell.upper())
    if not re.fullmatch("[A-Z]{3}|", code):
        raise Unreadable("currency", value=cell[:_LONGEST])
    return code


def read_code(cell: str) -> str:
    """A number that a customer will read, and perhaps copy."""
    if _is_blank(cell):
        return ""
    if re.fullmatch(r"\d(?:[.,]\d+)?e\+\d+", cell, re.IGNORECASE):
        raise Unreadable("rounded_code", value=cell)
    if not re.fullmatch(r"#?\w[\w ./-]{0,49}", cell):
        raise Unreadable("code", value=cell[:_LONGEST])
    return re.sub(r"^(\d+)\.0$", r"\1", cell)


def read_number(cell: str) -> str:
    # Shopify's column of numbers is called Name, which elsewhere holds a customer's.
    if not (number := read_code(cell)) or not re.search(r"\d|^[A-Z]+$", number):
        raise Unreadable("code", value=cell)
    return number


def read_name(cell: str) -> str:
    if not re.fullmatch(r"[\w .&'()/+-]{0,40}", cell):
        raise Unreadable("name", value=cell[:_LONGEST])
    return "" if _is_blank(cell) else cell


@cache
def month_numbers() -> dict[str, int]:
    tables = (
        get_month_names(width, locale=each) for width in ("wide", "abbreviated") for each in ("nl", "en")
    )
    return {as_key(name): number for table in tables for number, name in table.items()} | {"sept": 9}


@cache
def _weekdays() -> frozenset[str]:
    tables = (get_day_names(width, locale=each) for width in ("wide", "abbreviated") for each in ("nl", "en"))
    return frozenset(as_key(name) for table in tables for name in table.values())


def _year_month_day(cell: str, day_first: bool | None) -> tuple[int, int, int] | None:
    text = _TIME.sub("", fold(cell))
    words = [word for word in re.findall(r"\d+|[a-z]+", text) if word not in _weekdays()]
    numbers = [int(word) for word in words if word.isdecimal()]
    months = [month_numbers()[word] for word in words if word in month_numbers()]
    # "5-7 jan" is a stretch of days, not the 5th in the year 7.
    if len(words) != 3 or not words[2].isdecimal():
        return None
    match numbers, months:
        case [year, month, day], [] if year > 1000:
            return year, month, day
        case [day, year], [month] if year > 1000 or (words[0].isdecimal() and len(words[2]) == 2):
            return year, month, day
        case [first, second, year], [] if len(words[2]) in (2, 4):
            if first > 12 or second > 12 or first == second:
                day_first = second <= 12
            if day_first is None:
                raise Unreadable("ambiguous_date", value=cell)
            return (year, second, first) if day_first else (year, first, second)
    return None
