"""Amounts of money, codes and plain numbers."""

import re
from decimal import Decimal

from core.text import fold
from core.values.numerals import DIGITS, NUMERAL, ORDINALS, number_of
from core.values.value import Finder, Kind, Meaning, any_of, lead_in


def _named(table: str) -> dict[str, str]:
    """From "€ eur, $ usd" to the first word of each word's group."""
    return {word: words.split()[0] for words in table.split(",") for word in words.split()}


_CURRENCIES = _named("€ eur euro euros euro's, $ usd dollar dollars, £ gbp pond pound pounds, chf")
# Fourteen days are not fourteen weeks, nor fourteen per cent.
_UNITS = _named(
    """% procent percent, minuut minuten min minute minutes, uur uren hour hours,
    dag dagen daagse kalenderdagen day days, werkdag werkdagen workday workdays,
    week weken weeks, maand maanden month months, jaar jaren year years,
    kg kilo kilos kilogram, gram grams, mm, cm centimeter, meter meters metre metres, km, ml, liter litre"""
)
_UNIT = rf"(?P<unit>(?P<working>(?:working|business) days?)|{any_of(_UNITS)})(?![^\W\d])"
_SIGN = r"(?:[€$£]|\b(?:eur|usd|gbp|chf)(?![a-z]))"
_CURRENCY = rf"{any_of(map(re.escape, _CURRENCIES))}(?![a-z])"
_SUFFIXED = re.compile(
    rf"(?:\d{{1,3}}-)?\d{{1,4}}(?:x|e|de|ste|st|nd|rd|th|g|m|l|u|h|{any_of(_UNITS)})", re.IGNORECASE
)
_RANGE = re.compile(r"\d{1,3}[-/]\d{1,3}")
# Number words that are more often something else: "een vraag", "ten minste", "in acht nemen".
_NO_NUMBER = re.compile(
    r"een\b|one\b|[eé]én van\b|ten (?:minste|slotte|\w+ste|on\w+|name|behoeve|opzichte|aanzien|goede|dele)\b"
    r"|acht (?:ik|u|het|te nemen|nemen|genomen)\b"
)
_CENTS = re.compile(r"\d[.,]\d\d$")


def has_cents(numeral: str) -> bool:
    return bool(_CENTS.search(numeral))


def _amount(match: re.Match[str]) -> Meaning:
    return Meaning(Kind.AMOUNT, number_of(match["number"]), _CURRENCIES.get(fold(match["currency"])))


def _cents(match: re.Match[str]) -> Meaning:
    cents = number_of(match["number"])
    return Meaning(Kind.AMOUNT, cents.scaleb(-2) if isinstance(cents, Decimal) else cents)


def _code(match: re.Match[str]) -> Meaning | None:
    code = match[0]
    is_decimals = lead_in(match.string, match.start()).endswith((".", ","))
    is_number = code.isdigit() and (len(code) < 3 or code[0] != "0" or is_decimals)
    if is_number or _RANGE.fullmatch(code) or _SUFFIXED.fullmatch(code):
        return None
    return Meaning(Kind.CODE, re.sub(r"[-_/]", "", code).upper())


def _number(match: re.Match[str]) -> Meaning | None:
    unit = "werkdag" if match["working"] else _UNITS.get(fold(match["unit"] or ""))
    if not unit and _NO_NUMBER.match(match.string[match.start() : match.start() + 24].lower()):
        return None
    return Meaning(Kind.NUMBER, number_of(match["number"]), unit)


AMOUNTS = (
    Finder(rf"(?P<currency>{_SIGN}) ?(?P<number>{DIGITS})(?:,-+)?", _amount),
    Finder(rf"(?P<number>{NUMERAL})(?:,-+)? ?(?P<currency>{_CURRENCY})", _amount),
    Finder(rf"(?<!\d)(?<!\d[.,])(?P<number>{DIGITS}),-(?P<currency>)", _amount),
    Finder(r"(?<![\d.,])(?P<number>\d{1,3}) ?(?:euro)?cents?\b", _cents),
)
# Letters before a hyphen belong to a code only as capitals: ORD-1042, but not "bestelling-1042".
CODES = (
    Finder(
        r"(?<![^\W_])(?:(?-i:[A-Z]{1,8})[-_/]){0,3}(?=[^\W\d_]*+\d)[^\W_]++(?:[-_/](?:(?=[^\W\d_]*+\d)[^\W_]++|(?-i:[A-Z]{1,4})\b))*+",
        _code,
    ),
)
# "Eerste" and "second" are mostly no count: "in eerste instantie", "one second".
_COUNTING = any_of(word for word, number in ORDINALS.items() if number > 1 and word != "second")
NUMBERS = (Finder(rf"(?P<number>{NUMERAL}|\b{_COUNTING}\b)(?:[ -]?{_UNIT})?", _number),)
