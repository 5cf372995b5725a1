"""Pacing within Gmail's quota per user, which bot and gateway share through the database."""

import time

from core.settings.mailbox import GmailSettings
from storage.database import Database
from storage.quota import book

COSTS = {
    "getProfile": 1,
    "labels.list": 1,
    "settings.sendAs.list": 1,
    "history.list": 2,
    "labels.create": 5,
    "messages.list": 5,
    "messages.modify": 5,
    "drafts.list": 5,
    "drafts.create": 10,
    "drafts.delete": 10,
    "messages.get": 20,
    "threads.get": 40,
    "messages.send": 100,
}
_BURST_SECONDS = 4


class Quota:
    def __init__(self, database: Database, settings: GmailSettings) -> None:
        if unknown := settings.unit_costs.keys() - COSTS.keys():
            raise ValueError(f"gmail.unit_costs: no method {min(unknown)}; choose from {', '.join(COSTS)}")
        self._database = database
        self._costs = COSTS | settings.unit_costs
        # A burst followed by a minute at the steady rate must still fit in one minute's quota.
        self._units_a_second = settings.units_per_minute / (60 + _BURST_SECONDS)

    def wait_for(self, *methods: str) -> None:
        seconds = sum(self._costs[method] for method in methods) / self._units_a_second
        paid_off_at = book(self._database, time.time(), seconds)
        time.sleep(max(0, paid_off_at - _BURST_SECONDS - time.time()))
