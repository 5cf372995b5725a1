"""Free slots to offer. Nothing here confirms or books one."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from itertools import groupby, takewhile

from bot.facts.cues import Cue, whole
from bot.facts.scope import Scope
from bot.facts.sources.secrets import SourceSecrets
from bot.facts.values import Fit
from bot.facts.wishes import read_wishes
from core.handover import NeedsPerson
from core.hours import after_working_days, open_periods
from core.question import Question
from core.settings.root import Settings

_STEP = timedelta(minutes=30)
_LIKED = (time(10), time(14))

_SCOPE = Scope(
    subject=Cue("""
        *afspra*, afspreken, af te spreken, *gesprek*, *bellen, *belletje, langs*, komen, *bezoek*, kennis*
        *plannen, prikken, demo*, tijd*, moment*, wanneer, schikt, past, uit, beschikba*, ruimte, plek
        gaatje, dat[au]m?, week, *dag*, *day, overleg*, voorstel*, opties, mogelijkheden, terecht, sparren
        *spreken, gelegenheid, koffie, teams, zoom, meet*, appointment, call, talk, chat, visit, come
        schedule, book, when, times?, slots?, availab*, suits?, works?, dates?, options, coffee, catch up
        minutes, minuten
    """),
    trouble=Cue(
        "verzet*, verplaats*, verschuiv*, afzeg*, af te zeggen, annule*, resched*, postpone, cancel*"
    ),
    extras=Cue("""
        kost, kosten (aan|voor|verbonden), gratis, parke*, parking, adres, hoe lang, meenemen, offerte sturen
        costs?, fee, address, how long, bring
    """),
)
_AN_EXISTING_MEETING = Cue("""
    (onze|mijn|geplande|gemaakte) afspraak, bevestig* ... afspraak, afspraak ... (bevestig*|doorgaan|door)
    (our|my) (meeting|appointment|call), (confirm*|move) ... (meeting|appointment|call)
""")


@dataclass(frozen=True)
class Planner:
    settings: Settings
    secrets: SourceSecrets

    def slots(
        self, question: Question, now: datetime, taken: Collection[datetime], offered: Collection[datetime]
    ) -> tuple[list[datetime], Fit]:
        meetings, zone = self.settings.facts.meetings, self.settings.company.time_zone
        if not meetings.calendars:
            raise NeedsPerson("no_calendar")
        # After our offer comes their choice, and only a person books.
        words = _AN_EXISTING_MEETING.find(whole(question))
        if words or any(turn.ours for turn in question.earlier):
            raise NeedsPerson("meeting_needs_booking", words)
        fit = _SCOPE.fit(question)
        wishes = read_wishes(question, now.astimezone(zone).date(), meetings.minutes)
        # From a midnight, so that the offer stays the same all day.
        first_day = after_working_days(now, meetings.notice_days, self.settings.company).astimezone(zone)
        start = datetime.combine(first_day.date(), time(), zone)
        end = start + timedelta(days=meetings.within_days)

        free = list(self._free(now, end, taken))
        soonest = now + timedelta(hours=meetings.keep_until_hours_before)
        coming = [slot for slot in free if slot >= max(start, soonest)]
        fitting = [slot for slot in coming if wishes.allow(slot.astimezone(zone))]
        if offered and set(offered) <= {slot for slot in free if slot >= soonest}:
            if all(wishes.allow(slot.astimezone(zone)) for slot in offered):
                return sorted(slot.astimezone(UTC) for slot in offered), fit
            if not (fitting or wishes.relative):
                return sorted(slot.astimezone(UTC) for slot in offered), fit.but("other_times")
        if (offered and wishes.relative) or wishes.reach_past(end.date() - timedelta(days=1)):
            raise NeedsPerson("meeting_wish")
        if fitting:
            return self._spread(fitting), fit
        if others := [slot for slot in coming if not wishes.rule_out(slot.astimezone(zone))]:
            return self._spread(others), fit.but("other_times")
        raise NeedsPerson("no_free_slot")

    def _free(self, now: datetime, end: datetime, taken: Collection[datetime]) -> Iterator[datetime]:
        from bot.facts.sources.calendar import busy_periods

        company, meetings = self.settings.company, self.settings.facts.meetings
        length = timedelta(minutes=meetings.minutes)
        busy = busy_periods(now, end, self.settings.facts, self.secrets)
        busy += [(slot, slot + length) for slot in taken]
        midnight = datetime.combine(company.day_of(now), time(), company.time_zone)
        periods = open_periods(midnight, meetings.hours or company.hours, company)
        for slot, closes in takewhile(lambda period: period[0] < end, periods):
            while slot + length <= closes:
                if not any(begins < slot + length and slot < ends for begins, ends in busy):
                    yield slot
                slot += _STEP

    def _spread(self, slots: Sequence[datetime]) -> list[datetime]:
        """Over the days, mornings and afternoons by turns: a real choice, not three half hours in a row."""
        zone = self.settings.company.time_zone
        days = [list(day) for _, day in groupby(slots, lambda slot: slot.astimezone(zone).date())]
        choices = (
            next((slot for slot in day if slot.astimezone(zone).time() >= _LIKED[(turn + lap) % 2]), day[-1])
            for lap in range(2)
            for turn, day in enumerate(days)
        )
        return sorted(list(dict.fromkeys(choices))[: self.settings.facts.meetings.offer])
