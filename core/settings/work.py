from pydantic import Field, PositiveFloat, PositiveInt

from core.settings.section import Section


class WorkSettings(Section):
    mail_workers: int = Field(default=16, ge=1, le=64)
    gateway_workers: int = Field(default=4, ge=1, le=16)
    tick_seconds: PositiveFloat = 1
    lease_seconds: PositiveFloat = 300
    card_lease_seconds: PositiveFloat = 60  # Longer than Slack may take to answer.
    max_attempts: PositiveInt = 5
    retry_seconds: PositiveFloat = 5  # Doubles with each attempt.
    refresh_minutes: PositiveFloat = 15
