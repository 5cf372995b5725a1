from typing import Annotated

from pydantic import Field, PositiveFloat, PositiveInt, StringConstraints

from core.settings.company import Hours
from core.settings.section import Section

Domain = Annotated[
    str, StringConstraints(strip_whitespace=True, to_lower=True, pattern=r"^[^@\s/]+\.[^@\s/]+$")
]


class SendingSettings(Section):
    hold_minutes: float = Field(default=5, ge=0)
    hours: Hours | None = None
    allowed_domains: frozenset[Domain] = frozenset()
    say_automatic: bool = True

    per_address_a_day: PositiveInt = 3
    per_thread: PositiveInt = 2
    per_hour: PositiveInt = 30

    max_mail_age_hours: PositiveFloat = 72
    new_conversation_hours: PositiveFloat = 24
    facts_valid_seconds: PositiveFloat = 60
    approval_hours: PositiveFloat = 4
    verify_minutes: PositiveFloat = 15
    max_retries: int = Field(default=3, ge=0)
