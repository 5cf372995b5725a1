"""When a customer would like to meet, as far as a list of free slots can honour it."""

import re
from collections.abc import Container, Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from bot.facts.cues import NEGATION, Cue, plain, require_subject, sentences, whole
from core.handover import NeedsPerson
from core.question import Question
from core.values import Kind, Value, find_values

_NOON, _MIDNIGHT = 12 * 60, 24 * 60
_DAYS_AHEAD = {"today": 0, "+1 day": 1, "+2 days": 2}
_WEEKS_AHEAD = {"this week": 0, "next week": 1}
_THE_PAST = {"-2 days", "-1 day", "last week"}

_FINDING_A_TIME = Cue("""
    *afspra*, afspreken, af te spreken, *gesprek*, *bellen, langs*, komen, *bezoek*, kennis*, *plannen, demo*
    tijd*, moment*, wanneer, schikt, past, uit, beschikba*, ruimte, plek, dat[au]m?, week, *dag*, *day
    overleg*, voorstel*, opties, meet*, appointment, call, talk, chat, visit, come, schedule, book, when
    times?, slots?, availab*, suits?, works?, dates?, options
""")
_ITS_TERMS = Cue(
    "kost*, prijs, tarief, gratis, parke*, adres, hoe lang, costs?, price, fee, address, how long"
)
_AN_EXISTING_MEETING = Cue("""
    verzet*, verplaats*, verschuiv*, afzeg*, af te zeggen, annule*, bevestig*, onze afspraak, mijn afspraak
    verhinderd, resched*, postpone, move, cancel*, confirm*, (our|my) (meeting|appointment|call)
""")
_MORNING = Cue("*ochtend*, *dagmorgen, voormiddag, mornings?")
_AFTERNOON = Cue("(?!voor)*middag*, afternoons?")
_THE_FIRST = Cue(r"(aanstaande|komende|deze|this|coming) *(dag|day)*, *dag (a\.?s|aanstaande)")
_AWAY = Cue("weg, afwezig, bezet, werk ik, lastig, slecht, away, busy, unavailable, off, difficult")
_LENGTHS = {
    15: Cue("kwartier*"),
    30: Cue("half ?uur*, half an hour, half-hour"),
    60: Cue("een uur*, (?<!half )uurtje, (?<!half )(an|one) hour"),
}
_UNCLEAR = Cue(r"""
    *avond*, evenings?, tonight, weekend*, week \d+, over \w+ (weken|maanden), in \w+ (weeks|months), lunch*
    (begin|eind|einde|early|late|end of) (van de |van |the )?(volgende |next )?(week|dag|day|middag), vakantie
    holidays?, kerst*, behalve, except, next *day, afgelopen *dag, last *day, dagdeel, hele dag, anderhalf
    time ?zone, e[sd]t, p[sd]t, gmt, bst, utc
""")
# In these, "voor" sets no bound and "niet" rules nothing out.
_IDIOMS = re.compile(r"\b(afspraak(?: maken| plannen| inplannen)?) voor\b|\bniet (?:zo ?veel )?uit\b")
_OR = re.compile(r"(?:uur|\d|[ap]m) (?:of|or) (?:om |at )?$")
_BEFORE_A_MOMENT = re.compile(
    r"(?:\b(?:om|rond|na|vanaf|tussen|op|de|at|around|after|before|from|between|on|the)|dag|day) $"
)
_FROM = re.compile(r"\b(?:na|vanaf|tussen|after|from|between) $")
_UNTIL = re.compile(r"\b(?:voor|tot|t/m|tot en met|before|until|through) $|\w ?- ?$")


@dataclass(frozen=True, kw_only=True)
class Wishes:
    weekdays: Mapping[object, range]  # Each with its half of the day. Empty for any, like `days`.
    days: frozenset[date]
    starts: Container[int]  # In minutes after midnight.
    relative: bool  # Such as "next week", which means something else a week later.

    def allow(self, start: datetime) -> bool:
        """`start` is in the company's time zone."""
        minute = 60 * start.hour + start.minute
        return (
            (not self.weekdays or minute in self.weekdays.get(start.weekday(), ()))
            and (not self.days or start.date() in self.days)
            and minute in self.starts
        )


def read_wishes(question: Question, today: date, minutes: int) -> Wishes:
    asked = plain(whole(question)).replace("'s morgens", "ochtend")
    asked = _IDIOMS.sub(r"\1", asked)
    # After our offer comes their choice, and only a person books.
    if (words := _AN_EXISTING_MEETING.find(asked)) or any(turn.ours for turn in question.earlier):
        raise NeedsPerson("meeting_needs_booking", words)
    longer = (cue.find(asked) for length, cue in _LENGTHS.items() if length > minutes)
    if words := _UNCLEAR.find(asked) or _ruled_out(asked) or next(filter(None, longer), ""):
        raise NeedsPerson("meeting_wish", words)
    require_subject(question, _FINDING_A_TIME, unless=[_ITS_TERMS])

    values = [value for value in find_values(asked) if value.key not in _THE_PAST]
    for value in values:
        if _is_unclear(value, asked, minutes):
            raise NeedsPerson("meeting_wish", value.text)
    dates = [value for value in values if value.kind is Kind.DATE]
    days = {day for value in dates for day in _days(value, today)}
    coming = {today + timedelta(days=ahead) for ahead in range(1, 8)} if _THE_FIRST.find(asked) else set()
    return Wishes(
        weekdays={
            # With the next word, for "Tuesday morning".
            value.key: _half_of_day(" ".join(asked[value.start :].split(maxsplit=2)[:2]))
            for value in values
            if value.kind is Kind.WEEKDAY
        },
        days=frozenset(days or coming),
        starts=_starts([value for value in values if value.kind is Kind.TIME], asked, minutes),
        relative=bool(coming) or any(isinstance(value.key, str) for value in dates),
    )


def _is_unclear(value: Value, asked: str, minutes: int) -> bool:
    """A bound ("vanaf woensdag"), a longer meeting, or a bare number that may be a day or a time."""
    lead = _lead(value, asked)
    if value.kind in (Kind.DATE, Kind.WEEKDAY):
        return bool(_FROM.search(lead) or _UNTIL.search(lead))
    if value.kind is not Kind.NUMBER:
        return False
    if value.detail == "minuut":
        return float(str(value.key)) > minutes
    return value.detail == "uur" or bool(_BEFORE_A_MOMENT.search(lead))


def _days(value: Value, today: date) -> list[date]:
    match value.key:
        case str(words) if words in _DAYS_AHEAD:
            return [today + timedelta(days=_DAYS_AHEAD[words])]
        case str(words) if words in _WEEKS_AHEAD:
            monday = today + timedelta(weeks=_WEEKS_AHEAD[words], days=-today.weekday())
            return [monday + timedelta(days=day) for day in range(7)]
        case (month, day):
            half_year = (today + timedelta(days=ahead) for ahead in range(183))
            if found := [each for each in half_year if (each.month, each.day) == (month, day)]:
                return found
    raise NeedsPerson("meeting_wish", value.text)


def _starts(times: list[Value], asked: str, minutes: int) -> Container[int]:
    half = _half_of_day(asked)
    match [(_minute(value), _lead(value, asked)) for value in times]:
        case []:
            return half
        case [(at, lead)] if _FROM.search(lead):
            return range(at, half.stop)
        case [(at, lead)] if _UNTIL.search(lead):
            return range(half.start, at - minutes + 1)
        case [(first, lead), (last, link)] if lead.endswith(("tussen ", "between ")) or _UNTIL.search(link):
            return range(first, last - minutes + 1)
        case [(at, _)]:
            return {at}
        case [(first, lead), (second, link)] if _OR.search(link) and not _FROM.search(lead):
            return {first, second}
    raise NeedsPerson("meeting_wish")


def _half_of_day(words: str) -> range:
    morning, afternoon = bool(_MORNING.find(words)), bool(_AFTERNOON.find(words))
    return range(_NOON if afternoon > morning else 0, _NOON if morning > afternoon else _MIDNIGHT)


def _minute(time: Value) -> int:
    on_the_dial = int(str(time.key))
    afternoon = on_the_dial < 8 * 60 if time.detail is None else time.detail
    return on_the_dial + (_NOON if afternoon else 0)


def _lead(value: Value, asked: str) -> str:
    return asked[max(0, value.start - 12) : value.start]


def _ruled_out(asked: str) -> str:
    for sentence in sentences(asked):
        if NEGATION.find(sentence) or _AWAY.find(sentence):
            moments = [
                each.text
                for each in find_values(sentence)
                if each.kind in (Kind.DATE, Kind.WEEKDAY, Kind.TIME)
            ]
            if words := next(iter(moments), "") or _MORNING.find(sentence) or _AFTERNOON.find(sentence):
                return words
    return ""
