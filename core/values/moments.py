"""Dates, weekdays and times of day."""

import re
from collections.abc import Callable, Sequence
from datetime import date

from core.text import fold
from core.values.numerals import ORDINALS, WORDS, number_of
from core.values.value import Finder, Kind, Meaning, Value, any_of, lead_in, numbered

_MONTHS = numbered(
    """januari january jan, februari february feb febr, maart march mrt mar, april apr, mei may,
    juni june jun, juli july jul, augustus august aug, september sep sept, oktober october okt oct,
    november nov, december dec""",
    start=1,
)
_WEEKDAYS = numbered(
    """maandag monday, dinsdag tuesday, woensdag wednesday, donderdag thursday, vrijdag friday,
    zaterdag saturday, zondag sunday""",
    start=0,
)
_SHORT_WEEKDAYS = numbered("ma mon, di tue tues, wo wed, do thu thur thurs, vr fri, za sat, zo sun", start=0)
_RELATIVE = {
    "-2 days": "eergisteren|day before yesterday",
    "+2 days": "overmorgen|day after tomorrow",
    "-1 day": "gister(?:en)?(?:ochtend|middag|avond)?|yesterday",
    "today": "vandaag|van(?:ochtend|morgen|middag|avond)|today|tonight|this (?:morning|afternoon|evening)",
    "+1 day": "(?<!goede )morgen(?:ochtend|vroeg|middag|avond)?|tomorrow",
    "last week": "(?:vorige|afgelopen|last) week",
    "this week": "(?:deze|this) week",
    "next week": "(?:volgende|komende|next) week",
    "this month": "deze maand|this month",
    "next month": "(?:volgende|komende) maand|next month",
}

_MONTH = rf"(?P<month>{any_of(_MONTHS)})\b(?!(?<=may) (?:be|have|not|take|also|still)\b)"
_DAY = rf"(?P<day>\d\d?(?!\d)|{any_of(ORDINALS)}|{WORDS})(?:st|nd|rd|th|ste|de|e)?"
_YEAR = r"(?:(?:\.?,? |-)(?P<year>(?:19|20)\d\d|(?<=-)\d\d|'\d\d)\b(?![-:]\d))?"
_UNTIL = r"(?: ?- ?| (?:en|of|tot|tot en met|t/m|and|or|to|until|till|through) )"
_APART = r"(?<![\w/])(?<!\w-)(?<!\d[.,:])"
_SHORT = any_of(_SHORT_WEEKDAYS)
_BEFORE_DATE = re.compile(rf"\b(?:op|on|by|per|{any_of(_WEEKDAYS)}) $")
_BEFORE_TIME = re.compile(
    r"\b(?:om|at|rond|vanaf|tot|v[oó]{2}r|na|until|before|after) $|\x00 ?(?:-|en|to) ?$"
)
_BEFORE_HOUR = re.compile(r"\b(?:om|rond|vanaf|v[oó]{2}r) $|\x00 ?(?:-|tot|en) ?$")
_CLOCK_SUFFIX = r" ?(?:(?P<half>[ap])\.?m\b|uur\b|u\b|h\b|o'clock)"


def weekday_of(value: Value, today: date | None = None) -> int | None:
    """Monday is 0. A date without a year is the one nearest to `today`, and unknown without it."""
    if value.kind is not Kind.DATE or not isinstance(value.key, tuple):
        return None
    month, day = value.key
    year = value.detail
    if year is None and today:
        year = today.year + round((today.month - month) / 12)
    try:
        return date(year, month, day).weekday() if isinstance(year, int) else None
    except ValueError:  # 30 February
        return None


def date_beside(values: Sequence[Value], index: int) -> Value | None:
    """The date that the weekday at `index` names: "dinsdag 5 januari", "5 January (Tuesday)"."""
    weekday = values[index]
    after = (value for value in values[index + 1 : index + 2] if value.start - weekday.end <= len(", the "))
    before = (value for value in values[max(0, index - 1) : index] if weekday.start - value.end <= len(" ("))
    return next((value for value in (*after, *before) if value.kind is Kind.DATE), None)


def _date(match: re.Match[str]) -> Meaning | None:
    day = int(number_of(match["day"]))
    month = _MONTHS.get(fold(match["month"])) or (int(match["month"]) if match["month"].isdigit() else 0)
    if month > 12:  # Only then is a date read the American way.
        day, month = month, day
    if not (1 <= day <= 31 and 1 <= month <= 12):
        return None
    year = int(match["year"].lstrip("'")) if match["year"] else None
    return Meaning(Kind.DATE, (month, day), year + 2000 if year is not None and year < 100 else year)


def _short_date(match: re.Match[str]) -> Meaning | None:
    """05-01 and "op 5/1" are dates; "2-3 dagen" and 24/7 are not."""
    padded = "0" in (match["day"][0], match["month"][0])
    return _date(match) if padded or _BEFORE_DATE.search(lead_in(match.string, match.start())) else None


def _month(match: re.Match[str]) -> Meaning:
    return Meaning(Kind.DATE, _MONTHS.get(fold(match["month"])), match["year"] and int(match["year"][-2:]))


def _relative(match: re.Match[str]) -> Meaning:
    return Meaning(Kind.DATE, list(_RELATIVE)[(match.lastindex or 1) - 1])


def _weekday(match: re.Match[str]) -> Meaning:
    return Meaning(Kind.WEEKDAY, (_WEEKDAYS | _SHORT_WEEKDAYS).get(fold(match["name"])))


def _time(match: re.Match[str]) -> Meaning | None:
    hour, minute = int(number_of(match["hour"])), int(match["minute"] or 0)
    if hour > 24 or minute > 59:
        return None
    if match["half"]:
        afternoon = match["half"].lower() == "p"
    elif match["hour"].isdigit() and (hour > 7 or match["hour"][0] == "0"):
        afternoon = 12 <= hour < 24
    else:
        afternoon = None  # "Om 3 uur" may well be 15:00.
    return Meaning(Kind.TIME, (hour * 60 + minute) % 720, afternoon)


def _time_after(cue: re.Pattern[str]) -> Callable[[re.Match[str]], Meaning | None]:
    return lambda match: _time(match) if cue.search(lead_in(match.string, match.start())) else None


def _spoken_time(match: re.Match[str]) -> Meaning:
    shift = 30 if match["past_half"] else -30 if match["half_to"] else -15 if match["to"] else 15
    return Meaning(Kind.TIME, (int(number_of(match["hour"])) * 60 + shift) % 720)


DATES = (
    Finder(
        rf"{_APART}(?P<year>(?:19|20)\d\d)([-/.])(?P<month>\d\d?)\2(?P<day>\d\d?)(?:T(?=\d)|\b(?!-\d))", _date
    ),
    Finder(rf"{_APART}(?P<day>\d\d?)([-/.])(?P<month>\d\d?)\2(?P<year>(?:19|20)?\d\d)\b(?![-/.]\d)", _date),
    # The first day of "5 tot 7 januari".
    Finder(rf"{_APART}(?P<day>\d\d?)(?={_UNTIL}\d\d? {_MONTH}{_YEAR})", _date),
    Finder(rf"(?<!\w)(?<!\d[.,:]){_DAY}(?: of |[ -])?{_MONTH}{_YEAR}", _date),
    Finder(rf"\b{_MONTH}\.? (?:the )?{_DAY}\b(?![.:]\d){_YEAR}", _date),
    Finder(rf"{_APART}(?P<day>\d\d?)[-/](?P<month>\d\d?)\b(?![-/.:]\d| ?(?:uur|u)\b)(?P<year>)", _short_date),
    Finder(
        rf"\b(?:in|begin|eind|half|medio|vanaf|tot|early|mid|late|end of|until)[ -]{_MONTH}{_YEAR}", _month
    ),
    Finder(rf"\b(?:{'|'.join(f'({words})' for words in _RELATIVE.values())})\b", _relative),
)
WEEKDAYS = (
    Finder(rf"\b(?P<name>{any_of(_WEEKDAYS)})(?:s|en|ochtend|morgen|middag|avond)?\b", _weekday),
    # "Zo" and "do" are words too, so a short name counts only in a range or before a date or time.
    Finder(rf"\b(?P<name>{_SHORT})\b(?=\.?[,:]? \x00|(?:-| t/m | - ){_SHORT}\b)", _weekday),
    Finder(rf"(?:(?<=\x00-)|(?<=\x00 t/m )|(?<=\x00 - ))(?P<name>{_SHORT})\b", _weekday),
)
_HOUR = rf"(?P<hour>\d\d?(?!\d)|{WORDS})"
_START = r"(?<![\w:])(?<!\d[.,])"
TIMES = (
    Finder(rf"{_START}(?P<hour>\d\d?)[:uh](?P<minute>\d\d)(?::00)?(?!\d)(?:{_CLOCK_SUFFIX})?", _time),
    # The first time of "9 tot 17 uur" and "9.00-17.30".
    Finder(
        rf"{_START}(?P<hour>\d\d?)\.(?P<minute>[0-5][05])(?={_UNTIL}\d\d?\.[0-5][05]\b)(?P<half>)",
        _time,
    ),
    Finder(
        rf"{_START}(?P<hour>\d\d?)(?P<minute>)(?P<half>)"
        rf"(?={_UNTIL}(?:(?:1[2-9]|2[0-3]) ?(?:uur|u)|\d\d? ?[ap]m)\b)",
        _time,
    ),
    Finder(rf"{_START}(?P<hour>\d\d?)\.(?P<minute>\d\d){_CLOCK_SUFFIX}", _time),
    Finder(rf"{_START}{_HOUR}(?P<minute>) ?(?:(?P<half>[ap])\.?m\b|o'clock)", _time),
    Finder(rf"{_START}{_HOUR}(?P<minute>){_CLOCK_SUFFIX}", _time_after(_BEFORE_HOUR)),
    Finder(
        rf"{_START}(?P<hour>\d\d?)\.(?P<minute>[0-5][05])\b(?![.,]\d)(?P<half>)", _time_after(_BEFORE_TIME)
    ),
    Finder(
        rf"\b(?:(?P<past_half>half past)|(?P<half_to>half)|(?:kwart|quarter) (?:over|past|(?P<to>voor|to)))"
        rf" {_HOUR}\b",
        _spoken_time,
    ),
)
