"""Tells an outside monitor that all is well. It notices the silence of a bot that cannot raise an alarm."""

import requests

from bot.flows.desk import Desk
from bot.flows.team.alarms import troubles


def send_heartbeat(desk: Desk) -> None:
    if url := desk.settings.monitoring.heartbeat_url:
        with desk.database.read() as tx:
            healthy = not troubles(tx, desk.settings)
        if healthy:
            requests.get(str(url), timeout=10).raise_for_status()
