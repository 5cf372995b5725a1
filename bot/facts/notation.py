"""Dates, times and money as a reader expects them."""

from datetime import date, datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

from babel.dates import format_date
from babel.numbers import format_currency

from core.question import Language
from core.text import fold_space

_LOCALES = {"nl": "nl_NL", "en": "en_GB"}


def day(value: date, language: Language) -> str:
    return format_date(value, "EEEE d MMMM", _LOCALES[language])


def full_date(value: date, language: Language) -> str:
    return format_date(value, "d MMMM y", _LOCALES[language])


def clock(moment: datetime, zone: ZoneInfo) -> str:
    return f"{moment.astimezone(zone):%H:%M}"


def money(amount: Decimal, currency: str, language: Language) -> str:
    return fold_space(format_currency(amount, currency, locale=_LOCALES[language]))
