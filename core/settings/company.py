from datetime import date, datetime, time
from typing import Annotated, Literal, Self
from zoneinfo import ZoneInfo

import holidays
from pydantic import Field, StringConstraints, field_validator, model_validator

from core.question import Language
from core.settings.section import Section

Address = Annotated[
    str, StringConstraints(strip_whitespace=True, to_lower=True, pattern=r"^[^@\s]+@[^@\s]+$")
]
Weekday = Literal["mon", "tue", "wed", "thu", "fri", "sat", "sun"]


class Hours(Section):
    days: tuple[Weekday, ...] = Field(default=("mon", "tue", "wed", "thu", "fri"), min_length=1)
    opens: time = time(9)
    closes: time = time(17)

    @model_validator(mode="after")
    def _opens_first(self) -> Self:
        if self.opens >= self.closes:
            raise ValueError("`opens` must be earlier than `closes`")
        return self


class CompanySettings(Section):
    name: str = ""
    language: Language = "nl"
    time_zone: ZoneInfo = ZoneInfo("Europe/Amsterdam")
    hours: Hours = Hours()
    holidays_of: str = "NL"
    closed_on: frozenset[date] = frozenset()

    @field_validator("holidays_of")
    @classmethod
    def _known_country(cls, country: str) -> str:
        if not hasattr(holidays, country.upper()):
            raise ValueError("use a country code, such as NL or BE")
        return country.upper()

    def day_of(self, moment: datetime) -> date:
        """On the company's clock."""
        return moment.astimezone(self.time_zone).date()
