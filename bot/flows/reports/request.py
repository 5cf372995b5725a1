"""Which intent and which days are meant, as people type them."""

import re
from dataclasses import dataclass
from datetime import date, timedelta
from difflib import get_close_matches

from bot.flows.denied import Denied
from bot.flows.names import intent_names, spelling
from core.settings.root import Settings

USUAL_DAYS = 30

_MOST_WORDS = 20
_UNITS = {
    word: days
    for days, words in {
        1: "d dag dagen day days",
        7: "w wk week weken weeks",
        30: "m mnd maand maanden month months",
        91: "kwartaal kwartalen quarter quarters",
        365: "j y jaar jaren year years",
    }.items()
    for word in words.split()
}
_NUMBERS = {
    word: number
    for words in ("een twee drie vier vijf zes zeven", "one two three four five six seven")
    for number, word in enumerate(words.split(), 1)
}
_LENGTH = re.compile(
    r"(?:(?:de |het |the )?(?:afgelopen|laatste|last|past) )?"
    rf"(?:(?P<number>[0-9]{{1,4}}|{'|'.join(_NUMBERS)}) ?)?(?P<unit>{'|'.join(_UNITS)})?"
)


@dataclass(frozen=True)
class Period:
    first: date
    last: date

    @classmethod
    def ending(cls, last: date, days: int) -> "Period":
        return cls(last - timedelta(days=min(days, last.toordinal()) - 1), last)

    @property
    def days(self) -> int:
        return (self.last - self.first).days + 1


@dataclass(frozen=True)
class Request:
    intent: str | None
    period: Period


def read_request(
    words: list[str], settings: Settings, today: date, *, usual: str = f"{USUAL_DAYS}d"
) -> Request:
    """An intent, a period, both in either order, or neither."""
    intents = intent_names(settings)
    readings = _readings(spelling(" ".join(words)).split()[:_MOST_WORDS])
    for name, days in readings:
        if (not name or name in intents) and (period := _period(days or usual, today)):
            return Request(intents.get(name), period)
    for name, days in readings:
        meant = _nearest(name, [*intents]), days if _period(days, today) else _nearest_period(days, today)
        if meant[0] is not None and meant[1] is not None:
            raise Denied("did_you_mean", nearest=f"{intents.get(meant[0], '')} {meant[1]}".strip())
    raise Denied("no_such_figures", names=", ".join(settings.intents))


def _readings(words: list[str]) -> list[tuple[str, str]]:
    """Each way to cut the words into an intent and a period. Cuts in the middle come first."""
    cuts = [(" ".join(words[:at]), " ".join(words[at:])) for at in (*range(1, len(words) + 1), 0)]
    return sorted([*cuts, *((name, days) for days, name in cuts)], key=lambda cut: not all(cut))


def _period(typed: str, today: date) -> Period | None:
    if named := _named_periods(today).get(typed):
        return named
    length = _LENGTH.fullmatch(typed)
    if not (length and (length["number"] or length["unit"])):
        return None
    number = _NUMBERS.get(length["number"]) or int(length["number"] or 1)
    return Period.ending(today, number * _UNITS[length["unit"] or "d"]) if number else None


def _named_periods(today: date) -> dict[str, Period]:
    monday, first, day = today - timedelta(days=today.weekday()), today.replace(day=1), timedelta(days=1)
    new_year = first.replace(month=1)
    periods = {
        ("vandaag", "today"): Period(today, today),
        ("gisteren", "yesterday"): Period.ending(today - day, 1),
        ("deze week", "this week"): Period(monday, today),
        ("vorige week", "last week"): Period.ending(monday - day, 7),
        ("deze maand", "this month"): Period(first, today),
        ("vorige maand", "last month"): Period((first - day).replace(day=1), first - day),
        ("dit jaar", "this year"): Period(new_year, today),
        ("vorig jaar", "last year"): Period(new_year.replace(year=today.year - 1), new_year - day),
        ("alles", "all"): Period(date.min, today),
    }
    return {name: period for names, period in periods.items() for name in names}


def _nearest_period(typed: str, today: date) -> str | None:
    number = re.match("[1-9][0-9]{0,3}", typed)
    lengths = [f"{number[0]} {unit}" if number else unit for unit in _UNITS if len(unit) > 3]
    return _nearest(typed, [*_named_periods(today), *lengths])


def _nearest(typed: str, known: list[str]) -> str | None:
    return typed and next(iter(get_close_matches(typed[:60], known, n=1, cutoff=0.7)), None)
