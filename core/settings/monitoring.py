from pydantic import HttpUrl, PositiveFloat

from core.settings.section import Section


class MonitoringSettings(Section):
    stalled_after_minutes: PositiveFloat = 5
    heartbeat_url: HttpUrl | None = None  # Fetched every minute, as long as no alarm sounds.
