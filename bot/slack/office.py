"""Which mailbox a Slack request is about, and whether it comes from a colleague."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from slack_sdk import WebClient

from bot.flows.denied import Denied
from bot.flows.desk import Desk
from bot.slack.look import Look

_REMEMBER_SECONDS = 300
_OUTSIDER_FLAGS = ("is_bot", "is_restricted", "is_ultra_restricted", "is_stranger", "deleted")


class Office:
    def __init__(self, desks: Sequence[Desk], slack: WebClient) -> None:
        self.desks = desks
        self.slack = slack
        self._team_id = slack.auth_test()["team_id"]
        self._is_colleague = lru_cache(1000)(self._look_up)

    def by_key(self, box: str) -> Desk | None:
        return next((desk for desk in self.desks if Look(desk.settings).box == box), None)

    def by_channel(self, channel: str) -> Desk | None:
        return next((desk for desk in self.desks if desk.settings.slack.channel == channel), None)

    def is_colleague(self, user: str) -> bool:
        """Not a guest, a bot, or someone from another workspace in a shared channel."""
        return self._is_colleague(user, time.monotonic() // _REMEMBER_SECONDS)

    def _look_up(self, user: str, _period: float) -> bool:
        found = self.slack.users_info(user=user)["user"]
        return found.get("team_id") == self._team_id and not any(found.get(flag) for flag in _OUTSIDER_FLAGS)


@dataclass(frozen=True)
class Caller:
    """A person, asking something of one mailbox."""

    office: Office
    desk: Desk
    user: str

    @property
    def look(self) -> Look:
        return Look(self.desk.settings)

    def require_colleague(self) -> None:
        if not self.office.is_colleague(self.user):
            raise Denied("outsider")
