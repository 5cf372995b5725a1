"""Numbers as they are written: in digits with either decimal mark, or in Dutch or English words."""

import re
from decimal import Decimal

from core.text import fold
from core.values.value import any_of, numbered

_SMALL = numbered(
    """nul zero, een one, twee two, drie three, vier four, vijf five, zes six, zeven seven, acht eight,
    negen nine, tien ten, elf eleven, twaalf twelve, dertien thirteen, veertien fourteen, vijftien fifteen,
    zestien sixteen, zeventien seventeen, achttien eighteen, negentien nineteen""",
    start=0,
)
_TENS = numbered(
    """twintig twenty, dertig thirty, veertig forty, vijftig fifty, zestig sixty, zeventig seventy,
    tachtig eighty, negentig ninety""",
    start=2,
)
_SCALES = {"duizend": 10**3, "thousand": 10**3, "miljoen": 10**6, "million": 10**6}
_HUNDRED = ("honderd", "hundred")
_ADDED = _SMALL | {word: tens * 10 for word, tens in _TENS.items()}
_PART = re.compile(any_of([*_ADDED, *_HUNDRED, *_SCALES]))

_UNIT = any_of(["één", "eén", *(word for word, number in _SMALL.items() if 0 < number < 10)])
_BELOW_100 = rf"(?:(?:{_UNIT}[eë]n)?{any_of(_TENS)}(?:(?<=y)[ -]?{_UNIT})?|{any_of(['één', 'eén', *_SMALL])})"
_GROUP = rf"(?:(?:{_BELOW_100} ?)?{any_of(_HUNDRED)}(?:(?:en| and | )?{_BELOW_100})?|{_BELOW_100})"
# The look-ahead spares most words the long alternation.
_OPENING = any_of({word[:3] for word in ["één", "eén", *_ADDED, *_HUNDRED, *_SCALES]})

WORDS = rf"(?={_OPENING})(?:(?:{_GROUP} ?)?{any_of(_SCALES)}(?:(?:en| and | )?{_GROUP})?|{_GROUP})"
DIGITS = r"\d++(?:[.,]\d++)*+"
NUMERAL = rf"(?:(?<!\d)(?<!\d[.,]){DIGITS}|\b(?:{WORDS}|anderhal(?:f|ve))\b)"

ORDINALS = numbered(
    """eerste first, tweede second, derde third, vierde fourth, vijfde fifth, zesde sixth, zevende seventh,
    achtste eighth, negende ninth, tiende tenth, elfde eleventh, twaalfde twelfth, dertiende thirteenth,
    veertiende fourteenth, vijftiende fifteenth, zestiende sixteenth, zeventiende seventeenth,
    achttiende eighteenth, negentiende nineteenth, twintigste twentieth, eenentwintigste twenty-first,
    tweeentwintigste twenty-second, drieentwintigste twenty-third, vierentwintigste twenty-fourth,
    vijfentwintigste twenty-fifth, zesentwintigste twenty-sixth, zevenentwintigste twenty-seventh,
    achtentwintigste twenty-eighth, negenentwintigste twenty-ninth, dertigste thirtieth,
    eenendertigste thirty-first""",
    start=1,
)

_GROUPED = re.compile(r"([1-9]\d{0,2}([.,])\d{3}(?:\2\d{3})*+)(?:(?!\2)[.,](\d++))?")
_NUMBER_WORD = re.compile(WORDS)
_PLAIN = re.compile(r"\d++(?:[.,]\d++)?")


def number_of(numeral: str) -> Decimal | str:
    """Digits that form no number, such as 1.2.3, stand for themselves."""
    if not numeral[0].isdigit():
        return _spelled(fold(numeral))
    if grouped := _GROUPED.fullmatch(numeral):
        return Decimal(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}")
    return Decimal(numeral.replace(",", ".")) if _PLAIN.fullmatch(numeral) else numeral


def digits_of(word: str) -> str | None:
    """The digits that a lower-case word stands for, if it is a number."""
    return str(_spelled(fold(word))) if _NUMBER_WORD.fullmatch(word) else None


def _spelled(words: str) -> Decimal:
    if words in ORDINALS:
        return Decimal(ORDINALS[words])
    if words.startswith("anderhal"):
        return Decimal("1.5")
    total = group = 0
    for part in _PART.findall(words):
        if part in _SCALES:
            total, group = total + (group or 1) * _SCALES[part], 0
        elif part in _HUNDRED:
            group = (group or 1) * 100
        else:
            group += _ADDED[part]
    return Decimal(total + group)
