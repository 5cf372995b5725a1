"""Free slots to offer. Nothing here confirms or books one."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from itertools import groupby, takewhile

from bot.facts.sources.secrets import SourceSecrets
from bot.facts.wishes import read_wishes
from core.handover import NeedsPerson
from core.hours import after_working_days, open_periods
from core.question import Question
from core.settings.root import Settings

_STEP = timedelta(minutes=30)
_LIKED = (time(10), time(14))


@dataclass(frozen=True)
class Planner:
    settings: Settings
    secrets: SourceSecrets

    def slots(
        self, question: Question, now: datetime, taken: Collection[datetime], offered: Collection[datetime]
    ) -> list[datetime]:
        meetings, zone = self.settings.facts.meetings, self.settings.company.time_zone
        if not meetings.calendars:
            raise NeedsPerson("no_calendar")
        wishes = read_wishes(question, now.astimezone(zone).date(), meetings.minutes)
        # From a midnight, so that the offer stays the same all day.
        first_day = after_working_days(now, meetings.notice_days, self.settings.company).astimezone(zone)
        start = datetime.combine(first_day.date(), time(), zone)
        end = start + timedelta(days=meetings.within_days)

        free = list(self._free(now, end, taken))
        soonest = now + timedelta(hours=meetings.keep_until_hours_before)
        if offered and set(offered) <= {slot for slot in free if slot >= soonest}:
            return sorted(slot.astimezone(UTC) for slot in offered)
        if offered and wishes.relative:
            raise NeedsPerson("meeting_wish")
        fitting = [
            slot for slot in free if slot >= max(start, soonest) and wishes.allow(slot.astimezone(zone))
        ]
        if not fitting:
            raise NeedsPerson("no_free_slot")
        return self._spread(fitting)

    def _free(self, now: datetime, end: datetime, taken: Collection[datetime]) -> Iterator[datetime]:
        from bot.facts.sources.calendar import busy_periods

        company, meetings = self.settings.company, self.settings.facts.meetings
        length = timedelta(minutes=meetings.minutes)
        busy = busy_periods(now, end, self.settings.facts, self.secrets)
        busy += [(slot, slot + length) for slot in taken]
        midnight = datetime.combine(now.astimezone(company.time_zone).date(), time(), company.time_zone)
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
