"""Google Calendar: https://developers.google.com/workspace/calendar/api/v3/reference/freebusy/query"""

from datetime import datetime

from pydantic import AwareDatetime, BaseModel

from bot.facts.sources.http import fetch, google_session, parse
from bot.facts.sources.records import LookupFailed
from bot.facts.sources.secrets import SourceSecrets
from core.settings.facts import FactSettings


class _Period(BaseModel):
    start: AwareDatetime
    end: AwareDatetime


class _Calendar(BaseModel):
    busy: list[_Period] = []
    errors: list[object] = []


class _FreeBusy(BaseModel):
    calendars: dict[str, _Calendar]


def busy_periods(
    start: datetime, end: datetime, settings: FactSettings, secrets: SourceSecrets
) -> list[tuple[datetime, datetime]]:
    names = settings.meetings.calendars
    query = {
        "timeMin": start.isoformat(),
        "timeMax": end.isoformat(),
        "items": [{"id": name} for name in names],
    }
    url = f"{settings.meetings.root_url}/calendar/v3/freeBusy"
    response = fetch(google_session(secrets), "POST", url, settings.timeout_seconds, json=query)
    calendars = parse(response, _FreeBusy).calendars
    for name in names:
        # A calendar that cannot be read comes back with status 200 and nothing busy.
        if name not in calendars or calendars[name].errors:
            raise LookupFailed("calendar", name=name)
    return [(period.start, period.end) for name in names for period in calendars[name].busy]
