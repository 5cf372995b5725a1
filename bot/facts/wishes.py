"""When a customer would like to meet, as far as a list of free slots can honour it."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from bot.facts.cells import month_numbers
from bot.facts.cues import NEGATION, Cue, require_subject, sentences, whole
from core.handover import NeedsPerson
from core.question import Question

_DAYS = ("maandag|monday", "dinsdag|tuesday", "woensdag|wednesday", "donderdag|thursday", "vrijdag|friday",
         "zaterdag|saturday", "zondag|sunday")  # fmt: skip
_WEEKDAYS = tuple(Cue(f"({names})*") for names in _DAYS)
_ANY_DAY = "|".join(_DAYS)
_MORNING = Cue("*ochtend*, 's morgens, *dagmorgen, voormiddag, mornings?")
_AFTERNOON = Cue("(?!voor|van)*middag*, afternoons?")
_NEXT_WEEK = Cue("(volgende|komende|aankomende) week, (next|coming) week")
_AWAY = Cue("weg, afwezig, bezet, werk ik, lastig, slecht, away, busy, unavailable, off, difficult")

_FINDING_A_TIME = Cue(f"""
    *afspra*, afspreken, af te spreken, *gesprek*, *bellen, langs*, komen, *bezoek*, kennis*, *plannen, demo*
    tijd*, moment*, wanneer, schikt, past, uit, beschikba*, ruimte, plek, dat[au]m?, week, ({_ANY_DAY})*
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
_TOO_PRECISE = Cue(rf"""
    \d\d?[:.]\d\d*, (om|rond|na|voor|vanaf|tussen|tot|at|around|after|before|from|between|until) (half )?\d\d?
    \d\d? ?(u|am|pm|o'clock), \d\d?[-/]\d\d?, \d\d?(e|de|ste|st|nd|rd|th), week \d+, vandaag, today
    (?<!'s )morgen, morgen(ochtend|middag), overmorgen, tomorrow, vanmiddag, *avond*, evenings?, tonight
    weekend*, (deze|this) week, (volgende|next|deze|this) (maand|month), over \w+ (weken|maanden)
    in \w+ (weeks|months), (begin|eind|einde|early|late|end of) (van de |volgende |next |the )?week, lunch*
    vakantie, holidays?, kerst*, behalve, except
    (vanaf|na|voor|tot|t/m|met|from|after|before|until|to|through) ({_ANY_DAY})
    (aanstaande|komende|deze|this|next|coming) ({_ANY_DAY}), ({_ANY_DAY}) (a\.?s|aanstaande), uur, uurtje
    hours?, dagdeel, hele dag, time ?zone, e[sd]t, p[sd]t, gmt, bst, utc
""")


@dataclass(frozen=True)
class Wishes:
    weekdays: frozenset[int]  # Empty for any.
    morning: bool
    afternoon: bool
    week_of: date | None

    def allow(self, start: datetime) -> bool:
        """`start` is in the company's time zone."""
        return (
            (not self.weekdays or start.weekday() in self.weekdays)
            and (self.morning == self.afternoon or self.morning == (start.time() < time(12)))
            and (self.week_of is None or self.week_of == _monday(start.date()))
        )


def read_wishes(question: Question, today: date) -> Wishes:
    asked = whole(question)
    # After our offer comes their choice, and only a person books.
    if (words := _AN_EXISTING_MEETING.find(asked)) or any(turn.ours for turn in question.earlier):
        raise NeedsPerson("meeting_needs_booking", words)
    if words := _TOO_PRECISE.find(asked) or _month(asked) or _ruled_out(asked):
        raise NeedsPerson("meeting_wish", words)
    require_subject(question, _FINDING_A_TIME, unless=[_ITS_TERMS])
    wishes = Wishes(
        weekdays=frozenset(number for number, day in enumerate(_WEEKDAYS) if day.find(asked)),
        morning=bool(_MORNING.find(asked)),
        afternoon=bool(_AFTERNOON.find(asked)),
        week_of=_monday(today) + timedelta(weeks=1) if _NEXT_WEEK.find(asked) else None,
    )
    if wishes.weekdays and wishes.morning and wishes.afternoon:
        raise NeedsPerson("meeting_wish")  # Which day goes with which half?
    return wishes


def _month(asked: str) -> str:
    months = "|".join(month_numbers())
    return Cue(rf"(\d\d? ?|(in|begin|eind|half|medio|early|late|mid) )({months}), ({months}) \d\d?").find(
        asked
    )


def _ruled_out(asked: str) -> str:
    cues = (*_WEEKDAYS, _MORNING, _AFTERNOON, _NEXT_WEEK)
    refusals = (each for each in sentences(asked) if NEGATION.find(each) or _AWAY.find(each))
    return next((words for sentence in refusals for cue in cues if (words := cue.find(sentence))), "")


def _monday(day: date) -> date:
    return day - timedelta(days=day.weekday())
