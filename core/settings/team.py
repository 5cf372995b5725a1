from datetime import date
from typing import Annotated

from pydantic import Field, PositiveFloat, StringConstraints

from core.settings.company import Weekday
from core.settings.section import Section

SlackId = Annotated[str, StringConstraints(pattern=r"^[UW][A-Z0-9_]+$")]


class Person(Section):
    name: str = Field(min_length=1)
    slack_id: SlackId
    admin: bool = False
    job: str = ""
    skills: tuple[str, ...] = ()
    days_off: frozenset[Weekday] = frozenset()
    holidays: tuple[tuple[date, date], ...] = ()  # First and last day.


class HandoverSettings(Section):
    remind_after_hours: PositiveFloat = 4  # Working hours.


class OnCallSettings(Section):
    rota: tuple[SlackId, ...] = ()  # One week each, from Monday.
    backup_after_minutes: PositiveFloat = 15
