"""When a customer would like to meet, as far as a list of free slots can honour it."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta

from bot.facts.cues import NEGATION, Cue, asks, plain, whole
from core.handover import NeedsPerson
from core.keywords import keywords
from core.question import Question
from core.sentences import sentences
from core.values import Kind, Value, find_values

_NOON, _MIDNIGHT = 12 * 60, 24 * 60
_ALL_DAY = range(_MIDNIGHT)
_HALF_A_YEAR = 183
_DAYS_AHEAD = {"today": 0, "+1 day": 1, "+2 days": 2}
_WEEKS_AHEAD = {"this week": 0, "next week": 1}
_THE_PAST = {"-2 days", "-1 day", "last week", "last month", "last year"}

# Not every moment in a mail says when they can come: "we openen in juni" does not.
_ON_TIMING = Cue("""
    kan, kunnen, kom*, langs*, schikt, past, uitkom*, lukt, beschikba*, vrij, tijd, *voorkeur, liefst, ideaal
    beste?, prima, goed, handig*, afspr*, *bellen, *gesprek*, dacht, denk, bijvoorbeeld, can, can't, cannot
    could, free, *availab*, suits?, works?, prefer*, ideal*, fine, good, great, meet*, call, visit*, in town
    in de buurt, graag, top, perfect, mogelijk, possible, talk, chat, spreken, terecht, bezoeken
    any chance, slots?
""")
_A_DAY = Cue(r"""
    week, (?!vandaag|today)\w+(dag|day)*, *ochtend*, *middag*, mornings?, afternoons?, \d\d? [a-z]+
""")
_LOOKING_BACK = Cue("""
    was, waren, spraken, sprak, zag, hoorde, vertelde, gesproken, were, spoke, saw, heard, told
""")
_AWAY = Cue("""
    weg, afwezig, bezet, werk ik, ik werk, lastig, slecht, vakantie, verhinderd, vol, behalve, away, busy
    unavailable, off, difficult, holidays?, vacation, i work, except, apart from, booked, travell?ing
    is out, avoid
""")
_A_PLAN = Cue(
    "(heb|hebben) (ik|we|wij) (al )?een, (ik|we|wij) (heb|hebben) ... een, (i|we) have (an?|another)"
)
_SUGGESTING = Cue(r"^(zou|zouden|kan|kunnen|is) ... niet ... \S+[?]$, ^(waarom niet|why not|\w+n't)")
_PART_OF_A_MOMENT = Cue("""
    week, uur, begin, einde?, aanstaande, komende, rond, tussen, *ochtend*, *middag*, mornings?, afternoons?
    early, late, end, around, between, until
""")
_LENGTHS = {
    15: Cue("kwartier*"),
    30: Cue("half ?uur*, half an hour, half-hour"),
    60: Cue("een uur*, (?<!half )uurtje, (?<!half )(an|one) hour"),
    90: Cue("anderhalf, dagdeel, een hele (dag|middag|ochtend)"),
}
_UNCLEAR = Cue(r"""
    na de *vakantie, after the holidays?, kerst*, pasen, easter, next *day, week after, week daarna
    time ?zone, e[sd]t, p[sd]t, gmt, bst, utc, in \w+ months, over \w+ maanden
    (begin|eind|half|early|late|mid) \w+ ?maand, (terug van|na (mijn|onze)) *vakantie, tijdsverschil
    (back from|after) (my |our )?(holidays?|vacation), time difference
    (buiten|na|outside|after) (kantoor*|werktijd*|(office|working) hours)
""")
# The first that fits counts. In hours.
_PARTS_OF_DAY = (
    (Cue("(einde?|laat) ... (*middag|dag), late afternoon, end of the (day|afternoon)"), 15, 18),
    (Cue("(begin|vroeg) ... *middag, early afternoon, (na|after) (de )?lunch"), 13, 15),
    (Cue("tussen de middag, lunch*"), 12, 14),
    (Cue("*ochtend*, *dagmorgen, voormiddag, mornings?"), 0, 12),
    (Cue("*middag*, afternoons?"), 12, 18),
    (Cue("*avond*, evenings?, tonight"), 18, 24),
)
_EARLY_IN_THE_WEEK = Cue("(begin|early|start of|beginning of) ... week")
_LATE_IN_THE_WEEK = Cue("(einde?|late|end of) ... week")
_THE_FIRST = Cue(r"(aanstaande|komende|deze|this|coming) *(dag|day)*, *dag (a\.?s|aanstaande)")
_WEEK = re.compile(r"\bweek (\d\d?)\b|\b(?:over|in) (een|twee|drie|a|two|three|[1-3]) (?:weken|weeks?)\b")
_COUNTS = {"een": 1, "a": 1, "1": 1, "twee": 2, "two": 2, "2": 2, "drie": 3, "three": 3, "3": 3}
# Other words for the same wish, and words that only look like one.
_REWORDINGS = {
    r"'?s morgens": "ochtend",
    r"\b(?:the )?(\d\d?)(?:st|nd|rd|th) of\b": r"\1",
    r"\bweek of\b(?= \d| [a-z]+ \d)": "week van",
    r"weekend": "zaterdag of zondag",
    r"\bthis week or next\b": "this week or next week",
    r"\bdeze of (?:volgende|komende) week": "deze week of volgende week",
    r"\b(afspraak(?: maken| plannen| inplannen)?) voor\b": r"\1",
    r"\b(maakt(?: \w+){0,2}) niet (?:zo ?veel )?uit\b": r"\1",
    r"\b(?:niet wachten|can't wait|(?:afgelopen|vorige|last) \w+(?:dag|day)\w*)": "",
    r"\b(?:geen afspraken|niets te doen|niets gepland|nothing planned)\b": "vrij",
    r"\b(?:andere? (?:dag|moment) dan|other than|any (?:day|time) but)\b": "behalve",
    r"\b(?:niet eerder dan|not? earlier than)\b": "vanaf",
    r"\b(?:niet later dan|uiterlijk|not? later than)(?: op)?\b": "tot",
    r"\bvan (\d\d?) (?=tot \d\d?(?:[.:]\d\d| ?uur|u)\b)": r"van \1:00 ",
    r"\b(tussen|between) (\S+) (?:en|and) ": r"\1 \2 - ",
    r"\b(om|rond|na|vanaf|voor|tot) (\d\d?)(?:[.:](\d\d))?(?: ?uur|u)\b": r"\1 \2:\3",
    r"(?<=\d):(?!\d)": ":00",
    r"\b(om|rond|at|around|after) (\d\d?)(?=[,.?!]? |[.?!]?$)(?! [ap]m)": r"\1 \2:00",
}
_CLAUSE = re.compile(r"[,;] | (?:maar|but|dus|so|want) | (?=behalve|except|apart from)|(?<= wel) en ")
_OR = re.compile(r"(?<!tot) (?:of|or|en|and) ")
_BEFORE_A_MOMENT = re.compile(r"(?:\b(?:om|rond|na|vanaf|tussen|op|de|at|after|before|on|the)|dag|day) $")
_AFTER = re.compile(r"\b(?:na|after) $")
_FROM = re.compile(r"\b(?:na|vanaf|tussen|after|from|between) $")
_BEFORE = re.compile(r"\b(?:voor|before) $")
_UNTIL = re.compile(r"\b(?:voor|tot|t/m|tot en met|before|until|till|through|to) $|\w ?- ?$")


@dataclass(frozen=True)
class _Window:
    """Such as "dinsdagochtend". What it does not name is None."""

    period: frozenset[date] | None = None  # "Volgende week", "vanaf 10 maart".
    days: frozenset[date] | None = None
    starts: Container[int] | None = None  # In minutes after midnight.

    def holds(self, start: datetime) -> bool:
        on_the_day = all(days is None or start.date() in days for days in (self.period, self.days))
        return on_the_day and 60 * start.hour + start.minute in (
            _ALL_DAY if self.starts is None else self.starts
        )


@dataclass
class Wishes:
    wanted: list[_Window] = field(default_factory=list)
    ruled_out: list[_Window] = field(default_factory=list)
    relative: bool = False  # Such as "next week", which means something else a week later.

    def allow(self, start: datetime) -> bool:
        """`start` is in the company's time zone. Wishes of one kind are alternatives; the kinds add up."""
        kinds = (
            [each for each in self.wanted if each.days is not None],
            [_Window(each.period) for each in self.wanted if each.period is not None],
            [each for each in self.wanted if each.days is None and each.period is None],
        )
        return not self.rule_out(start) and all(any(w.holds(start) for w in kind) for kind in kinds if kind)

    def rule_out(self, start: datetime) -> bool:
        return any(each.holds(start) for each in self.ruled_out)

    def reach_past(self, last: date) -> bool:
        """Whether they ask for days that all come later."""
        named = (days for each in self.wanted for days in (each.period, each.days) if days)
        return any(min(days) > last for days in named)


def read_wishes(question: Question, today: date, minutes: int) -> Wishes:
    longer = [cue for length, cue in _LENGTHS.items() if length > minutes]
    wishes = Wishes()
    for sentence in sentences(whole(question)):
        text = plain(sentence)
        for written, meant in _REWORDINGS.items():
            text = re.sub(written, meant, text)
        if not (asks(sentence) or _is_on_timing(text)):
            continue
        if words := next(filter(None, (cue.find(text) for cue in (_UNCLEAR, *longer))), ""):
            raise NeedsPerson("meeting_wish", words)
        wishes.relative |= bool(_THE_FIRST.find(text) or _WEEK.search(text)) or any(
            value.kind is Kind.DATE and isinstance(value.key, str) for value in _values(text)
        )
        for clause in _clauses(text):
            if windows := list(_windows(clause, today, minutes)):
                (wishes.wanted if _is_welcome(clause, sentence) else wishes.ruled_out).extend(windows)
    return wishes


def _is_welcome(clause: str, sentence: str) -> bool:
    """Naming a day is not yet asking for it: "donderdag zit ik in Parijs" goes to a person."""
    no = bool(NEGATION.find(clause) or _AWAY.find(clause))
    yes = asks(sentence) or _ON_TIMING.find(clause) or _is_a_moment(clause)
    unclear = _SUGGESTING.find(clause) if no else _A_PLAN.find(clause) or not yes
    if unclear:
        raise NeedsPerson("meeting_wish", clause[:60])
    return not no


def _is_a_moment(clause: str) -> bool:
    for value in _values(clause):
        clause = clause.replace(value.text, " ")
    return all(map(_PART_OF_A_MOMENT.find, keywords(clause)))


def _is_on_timing(sentence: str) -> bool:
    if _ON_TIMING.find(sentence) or _AWAY.find(sentence):
        return True
    return bool(_A_DAY.find(sentence) or _values(sentence, Kind.TIME)) and not _LOOKING_BACK.find(sentence)


def _clauses(sentence: str) -> list[str]:
    """The commas of "maandag, dinsdag en vrijdag kan ik niet" end no clause."""
    return _CLAUSE.split(re.sub(r"(?<=da[gy]), (?=\w+da[gy])", " of ", sentence))


def _windows(clause: str, today: date, minutes: int) -> Iterator[_Window]:
    parts = _OR.split(re.sub(r"\b(\d\d?) (?:of|en|or|and) (\d\d? ([a-z]{3,}))", r"\1 \3 of \2", clause))
    named = [window for part in parts if (window := _window(part, today, minutes)) != _Window()]
    # "Dinsdag of donderdag om 14:00" shares its time, and "dinsdag om 9:00 of 15:00" its day.
    timed = [part for part in parts if _values(part, Kind.TIME)]
    shared = named[-1].starts if timed == parts[-1:] and named else None
    before = _Window()
    for window in named:
        bare = window.days is None and window.period is None
        before = replace(before, starts=window.starts) if bare else window
        yield replace(before, starts=shared if before.starts is None else before.starts)


def _window(words: str, today: date, minutes: int) -> _Window:
    ahead = [today + timedelta(days=count) for count in range(_HALF_A_YEAR)]
    periods = [set(_week(found, ahead)) for found in _WEEK.finditer(words)]
    if _EARLY_IN_THE_WEEK.find(words):
        periods.append({day for day in ahead if day.weekday() < 2})
    if _LATE_IN_THE_WEEK.find(words):
        periods.append({day for day in ahead if day.weekday() > 2})
    days = [set(ahead[1:8])] if _THE_FIRST.find(words) else []
    words = _WEEK.sub("", words)
    for value in _values(words, Kind.NUMBER):
        too_long = value.detail == "uur" or (value.detail == "minuut" and float(str(value.key)) > minutes)
        if too_long or (not value.detail and _BEFORE_A_MOMENT.search(_lead(value, words))):
            raise NeedsPerson("meeting_wish", value.text)
    moments = _values(words, Kind.DATE, Kind.WEEKDAY)
    if len(moments) == 2 and _UNTIL.search(_lead(moments[1], words)):
        days.append(_stretch(_days(moments[0], ahead), _days(moments[1], ahead), ahead))
    else:
        for value in moments:
            if _is_bound(lead := _lead(value, words)):
                # Of "na dinsdag 9 maart" the date counts.
                periods.append(_bounded(_days(moments[-1], ahead), lead, ahead))
                break
            found = _days(value, ahead)
            if words[: value.start].endswith("week van "):
                found = _week_of(found[0])
            (periods if value.kind is Kind.DATE and len(found) > 1 else days).append(set(found))
    return _Window(_common(periods), _common(days), _starts(words, minutes))


def _days(value: Value, ahead: list[date]) -> list[date]:
    today, found = ahead[0], []
    match value.kind, value.key:
        case Kind.WEEKDAY, weekday:
            found = [day for day in ahead if day.weekday() == weekday]
        case _, str(words) if words in _DAYS_AHEAD:
            found = [ahead[_DAYS_AHEAD[words]]]
        case _, str(words) if words in _WEEKS_AHEAD:
            found = _week_of(today + timedelta(weeks=_WEEKS_AHEAD[words]))
        case _, (month, day):
            found = [each for each in ahead if (each.month, each.day) == (month, day)]
    if not found:
        raise NeedsPerson("meeting_wish", value.text)
    return found


def _week(found: re.Match[str], ahead: list[date]) -> list[date]:
    if found[2]:
        return _week_of(ahead[7 * _COUNTS[found[2]]])
    if days := [day for day in ahead if day.isocalendar().week == int(found[1])]:
        return days
    raise NeedsPerson("meeting_wish", found[0])


def _week_of(day: date) -> list[date]:
    return [day + timedelta(days=weekday - day.weekday()) for weekday in range(7)]


def _stretch(first: list[date], last: list[date], ahead: list[date]) -> set[date]:
    """From a day through another: every week, if they are weekdays."""
    if len(first) > 7:
        return {day for day in ahead if first[0].weekday() <= day.weekday() <= last[0].weekday()}
    return {day for day in ahead if first[0] <= day <= last[-1]}


def _is_bound(lead: str) -> bool:
    return bool(_FROM.search(lead) or (_UNTIL.search(lead) and not lead.endswith(("to ", "- "))))


def _bounded(days: list[date], lead: str, ahead: list[date]) -> set[date]:
    first, last = days[0], days[0 if len(days) > 7 else -1]  # Of a weekday, the coming one.
    if _FROM.search(lead):
        return {day for day in ahead if (day > last if _AFTER.search(lead) else day >= first)}
    # "Voor vrijdag" is before Friday, but "voor volgende week" is in that week.
    if _BEFORE.search(lead):
        return set(days) if len(days) == 7 and "voor" in lead else {day for day in ahead if day < first}
    return {day for day in ahead if day <= last}


def _starts(words: str, minutes: int) -> Container[int] | None:
    parts = (range(60 * start, 60 * end) for cue, start, end in _PARTS_OF_DAY if cue.find(words))
    part = next(parts, None)
    match [(_minute(value), _lead(value, words)) for value in _values(words, Kind.TIME)]:
        case []:
            return part
        case [(at, lead)] if _FROM.search(lead):
            return range(at, (part or _ALL_DAY).stop)
        case [(at, lead)] if _UNTIL.search(lead):
            return range((part or _ALL_DAY).start, at - minutes + 1)
        case [(at, _)]:
            return {at}
        case [(first, _), (last, link)] if _UNTIL.search(link) and first + minutes <= last:
            return range(first, last - minutes + 1)
    raise NeedsPerson("meeting_wish", words[:60])


def _minute(time: Value) -> int:
    on_the_dial = int(str(time.key))
    afternoon = time.detail or on_the_dial < 7 * 60  # Nobody means three at night.
    return on_the_dial + (_NOON if afternoon else 0)


def _values(words: str, *kinds: Kind) -> list[Value]:
    return [each for each in find_values(words) if each.key not in _THE_PAST and each.kind in (kinds or Kind)]


def _lead(value: Value, words: str) -> str:
    return words[max(0, value.start - 12) : value.start]


def _common(sets: list[set[date]]) -> frozenset[date] | None:
    return frozenset(set.intersection(*sets)) if sets else None
