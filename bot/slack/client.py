import threading
import time

from slack_sdk import WebClient

from core.settings.slack import SlackSettings


def web_client(token: str, settings: SlackSettings) -> WebClient:
    # By default the SDK posts again after a dropped connection, which would double a card.
    return WebClient(token, base_url=settings.api_url, retry_handlers=[], timeout=15)


class Pace:
    """Keeps calls to one of Slack's methods a minimum apart."""

    def __init__(self, per_minute: float) -> None:
        self._gap = 60 / per_minute
        self._free_at = 0.0
        self._lock = threading.Lock()

    def seconds_to_wait(self) -> float:
        return max(0, self._free_at - time.monotonic())

    def spend(self) -> None:
        with self._lock:
            self._free_at = max(self._free_at, time.monotonic()) + self._gap

    def back_off(self, seconds: float) -> None:
        with self._lock:
            self._free_at = time.monotonic() + seconds
