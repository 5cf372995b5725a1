"""Google Calendar's free/busy query."""

from datetime import UTC, datetime

from sandbox.gmail.errors import ApiError
from sandbox.server import Json


class Calendars:
    """`busy` and `errors` go by calendar id. A calendar in neither is not found."""

    def __init__(self, address: str) -> None:
        self.busy: dict[str, list[tuple[datetime, datetime]]] = {"primary": [], address: []}
        self.errors: dict[str, str] = {}

    def query(self, arguments: Json) -> Json:
        body = arguments["body"]
        start, end = (datetime.fromisoformat(body.get(bound, "")) for bound in ("timeMin", "timeMax"))
        if not (start.tzinfo and end.tzinfo and start < end):
            raise ApiError(400, "The time range is empty, or lacks an offset.")
        calendars = {item["id"]: self._calendar(item["id"], start, end) for item in body.get("items", ())}
        return {
            "kind": "calendar#freeBusy",
            "timeMin": _utc(start),
            "timeMax": _utc(end),
            "calendars": calendars,
        }

    def _calendar(self, calendar: str, start: datetime, end: datetime) -> Json:
        # A calendar that failed still has an empty `busy`, which looks like a free day.
        if calendar in self.errors or calendar not in self.busy:
            return {
                "errors": [{"domain": "global", "reason": self.errors.get(calendar, "notFound")}],
                "busy": [],
            }
        clipped = ((max(since, start), min(until, end)) for since, until in sorted(self.busy[calendar]))
        return {
            "busy": [{"start": _utc(since), "end": _utc(until)} for since, until in clipped if since < until]
        }


def _utc(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"
