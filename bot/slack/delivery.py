"""Brings Slack up to date with the outbox: most urgent first, within Slack's rates, and each card once."""

import json
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

import structlog
from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError

from bot.slack.blocks import Message
from bot.slack.cards import render
from bot.slack.cards.digest import DIGEST_SIZE
from bot.slack.client import Pace
from bot.slack.look import Look
from core.text import digest
from storage.claims import claim_card, still_held
from storage.database import Database
from storage.tables import Card, Priority

log = structlog.get_logger()

_CLOCK_SKEW = timedelta(minutes=5)
_EVENT_TYPE = "proeftijd_card"
_NO_SUCH_PERSON = ("user_not_found", "user_disabled", "user_not_visible")
_CHANNEL_CLOSED = ("channel_not_found", "not_in_channel", "is_archived")


@dataclass(frozen=True)
class Courier:
    database: Database
    look: Look
    slack: WebClient
    posts: Pace  # Slack counts these by channel,
    updates: Pace  # and these by workspace.

    @property
    def _lease(self) -> timedelta:
        return timedelta(seconds=self.look.settings.work.card_lease_seconds)

    def post_next(self) -> bool:
        """False if nothing waits to be posted."""
        if _waited(self.posts):
            return True
        self._bundle_a_burst()
        return self._deliver(claim_card(self.database, self._lease, posted=False), self._post, self.posts)

    def update_next(self) -> bool:
        if _waited(self.updates):
            return True
        return self._deliver(claim_card(self.database, self._lease, posted=True), self._update, self.updates)

    def _bundle_a_burst(self) -> None:
        with self.database.read() as tx:
            if not tx.outbox.has_burst(self.look.settings.slack.digest_from):
                return
        with self.database.write() as tx:
            tx.outbox.bundle(DIGEST_SIZE)

    def _deliver(self, card: Card | None, put: Callable[[Card, Message, str], None], pace: Pace) -> bool:
        if card is None:
            return False
        try:
            with self.database.read() as tx:
                message = render(tx, self.look, card)
            put(card, message, digest(message.text, json.dumps(message.blocks)))
        except Exception as error:
            wait = min(300, self.look.settings.work.retry_seconds / 5 * 2 ** min(card.failures, 12))
            if isinstance(error, SlackApiError) and error.response.status_code == 429:
                headers = {name.lower(): value for name, value in error.response.headers.items()}
                pace.back_off(float(headers.get("retry-after", 1)))
                wait = 0
            log.warning("card.not_delivered", card=card.id, exc_info=error)
            with self.database.write() as tx:
                tx.outbox.postpone(card, timedelta(seconds=wait))
        return True

    def _post(self, card: Card, message: Message, shown: str) -> None:
        channel = self.look.settings.slack.channel
        if card.recipient:
            try:
                channel = self.slack.conversations_open(users=card.recipient)["channel"]["id"]
            except SlackApiError as error:
                if error.response.get("error") not in _NO_SUCH_PERSON:
                    raise
                log.warning("card.no_recipient", card=card.id)  # The page is in the channel too.
                with self.database.write() as tx:
                    tx.outbox.delivered(card, channel=None, ts=None, shown=None)
                return
        if ts := self._find_earlier_post(card, channel):
            with self.database.write() as tx:
                tx.outbox.delivered(card, channel=channel, ts=ts, shown=None)
                tx.outbox.refresh(card.kind, card.subject_id)
            return
        with self.database.write() as tx:
            current = tx.outbox.get(card.id)
            if not still_held(card, current, tx.now):  # Another bot may be posting it by now.
                return
            current.posting_since = card.posting_since or tx.now
            current.lease_until = renewed = tx.now + self._lease
        card.lease_until = renewed
        self.posts.spend()
        posted = self.slack.chat_postMessage(
            channel=channel,
            text=message.text,
            blocks=message.blocks,
            metadata=self._metadata(card),
            unfurl_links=False,
            unfurl_media=False,
        )
        with self.database.write() as tx:
            tx.outbox.delivered(card, channel=channel, ts=posted["ts"], shown=shown)

    def _find_earlier_post(self, card: Card, channel: str) -> str | None:
        if card.posting_since is None:
            return None
        oldest = f"{(card.posting_since - _CLOCK_SKEW).timestamp():.6f}"
        pages = self.slack.conversations_history(
            channel=channel, oldest=oldest, include_all_metadata=True, limit=200
        )
        messages = (message for page in pages for message in page["messages"])
        return next(
            (message["ts"] for message in messages if message.get("metadata") == self._metadata(card)), None
        )

    def _update(self, card: Card, message: Message, shown: str) -> None:
        ts = card.ts
        if shown != card.shown and card.channel and ts:
            self.updates.spend()
            try:
                self.slack.chat_update(channel=card.channel, ts=ts, text=message.text, blocks=message.blocks)
            except SlackApiError as error:
                if not self._is_gone(card, error.response.get("error")):
                    raise
                if card.priority < Priority.UPKEEP:
                    ts = None  # So that it is posted anew.
        with self.database.write() as tx:
            tx.outbox.delivered(card, channel=card.channel, ts=ts, shown=shown)
            if ts is None:
                tx.outbox.refresh(card.kind, card.subject_id)

    def _is_gone(self, card: Card, error: str) -> bool:
        """The review channel itself may open to us again, and a former one will not."""
        moved = card.channel != self.look.settings.slack.channel
        return error == "message_not_found" or (moved and error in _CHANNEL_CLOSED)

    def _metadata(self, card: Card) -> dict[str, object]:
        return {"event_type": _EVENT_TYPE, "event_payload": {"card": f"{self.look.box}-{card.id}"}}


def _waited(pace: Pace) -> bool:
    """Wait before choosing a card, so that a page that comes in meanwhile goes first."""
    seconds = pace.seconds_to_wait()
    time.sleep(min(seconds, 1))
    return seconds > 1
