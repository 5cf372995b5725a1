from pydantic import Field, PositiveFloat

from core.settings.section import Section


class SlackSettings(Section):
    channel: str = Field(default="", pattern=r"^([CG][A-Z0-9_]+)?$")  # The review channel's id.
    api_url: str = "https://slack.com/api/"
    posts_per_minute: PositiveFloat = 60
    updates_per_minute: PositiveFloat = 50
    digest_from: int = Field(default=6, ge=2)  # This many cards waiting to be posted are a burst.
