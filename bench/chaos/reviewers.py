"""The team in Slack. It takes order questions up to Send and down again, and invoice questions to Suggest."""

import json
import math
import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass

from sandbox.demo import Shop
from sandbox.server import Json
from sandbox.slack import FakeSlack
from sandbox.slack.blocks import controls

_CLICK_AGAIN_SECONDS = 2
_DIALOG_SECONDS = 3


@dataclass
class Ban:
    """A time in which the intent was surely not in Send: from the bot's answer to a click on "Dit klopte
    niet", which follows the commit, until an admin next pressed "approve"."""

    start: float
    end: float = math.inf


class Reviewers:
    def __init__(self, slack: FakeSlack) -> None:
        self.bans = [Ban(0)]
        self.counts: Counter[str] = Counter()
        self.on_hold: dict[str, Json] = {}  # The Send cards since the last promotion, by thread.
        self._slack = slack
        self._seen = 0
        self._proposal: Json | None = None
        self._approved_at = self._clicked_at = 0.0
        self._hands = ThreadPoolExecutor(3)
        self._demoting = threading.Lock()

    def work(self) -> None:
        messages = self._slack.messages(self._slack.channel)[self._seen :]
        self._seen += len(messages)
        for message in messages:
            self._read(message)
        self._approve()

    def leave(self) -> None:
        self._hands.shutdown(cancel_futures=True)

    def aside(self, action: Callable[..., object], *arguments: object) -> None:
        """Slack keeps a person waiting while no bot is connected."""
        self._hands.submit(action, *arguments)

    def demote(self) -> bool:
        """Returns whether the bot has confirmed a demotion."""
        with self._demoting, suppress(TimeoutError):
            if not self.on_hold:
                return False
            click = self._slack.click(Shop.member.id, self.on_hold.popitem()[1], "wrong")
            self._slack.reply_to(click, _DIALOG_SECONDS)
            if not click.trigger_used:
                self.counts["clicks acknowledged but not confirmed"] += 1
                return False
            if self.bans[-1].end < math.inf:
                self.bans.append(Ban(time.time()))
            self.on_hold = {}
            self.counts["demotions"] += 1
            return True
        return False

    def repeat_event(self) -> None:
        for envelope in list(self._slack.sockets.envelopes.values())[-3:]:
            self._slack.redeliver(envelope)
            self.counts["Slack events repeated"] += 1

    def _read(self, message: Json) -> None:
        title, actions = message["text"], actions_of(message)
        if "approve" in actions and "Bestelstatus naar Send" in json.dumps(message):
            self._proposal = message
        elif "wrong" in actions and "Shadow" in title and title.startswith(("*Bestelstatus", "*Factuur")):
            self.aside(self._slack.react, Shop.member.id, message)
        elif {"wrong", "cancel"} <= actions.keys() and self.bans[-1].end < float(message["ts"]):
            self.counts["promotions to Send"] += self._approved_at > 0
            self._approved_at, self._proposal = 0, None
            self.on_hold[actions["gmail"]["url"].rpartition("/")[2]] = message

    def _approve(self) -> None:
        """Again and again until the card changes, since a click may find no bot."""
        proposal, now = self._proposal, time.time()
        if not proposal or now - self._clicked_at < _CLICK_AGAIN_SECONDS or self._demoting.locked():
            return
        if "approve" in actions_of(self._slack.message(proposal["channel"], proposal["ts"])):
            self.on_hold = {}
            self._approved_at = self._clicked_at = now
            self.bans[-1].end = min(self.bans[-1].end, now)
            self.aside(self._slack.click, Shop.admin.id, proposal, "approve")


def actions_of(message: Json) -> dict[str, Json]:
    return {one["action_id"]: one for block in message.get("blocks", ()) for one in controls(block)}
