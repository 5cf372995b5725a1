"""What a workspace holds. Messages and views are replaced, never changed: an old copy is a stale card."""

import secrets
import threading
import time
from collections import defaultdict
from collections.abc import Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Literal

from sandbox.server import Json
from sandbox.slack.blocks import controls, message_problems, view_problems

TEAM_ID, APP_ID, BOT_ID, BOT_USER_ID = "T0SANDBOX", "A0SANDBOX", "B0SANDBOX", "U0PROEFTIJD"
BY_BOT = {"user": BOT_USER_ID, "bot_id": BOT_ID, "app_id": APP_ID}


class SlackError(Exception):
    def __init__(self, code: str, details: Iterable[str] = ()) -> None:
        super().__init__(code, *details)
        self.body = {"ok": False, "error": code, "response_metadata": {"messages": list(self.args[1:])}}


@dataclass(frozen=True)
class User:
    id: str
    name: str
    kind: Literal["member", "guest", "bot", "external"] = "member"

    @property
    def handle(self) -> str:
        return self.name.split()[0].lower()

    @property
    def team_id(self) -> str:
        return "T0ELSEWHERE" if self.kind == "external" else TEAM_ID


@dataclass
class Interaction:
    """One thing that a person did, and what the app made of it. Its id is also the trigger id."""

    user: str
    channel: str | None = None
    message: Json | None = None
    id: str = field(default_factory=lambda: secrets.token_hex(12))
    began: float = field(default_factory=time.monotonic)
    trigger_used: bool = False
    responses: int = 0
    replies: list[Json] = field(default_factory=list)


class Workspace:
    def __init__(self, users: Iterable[User], channels: Mapping[str, str]) -> None:
        self.users = {user.id: user for user in (User(BOT_USER_ID, "Proeftijd", "bot"), *users)}
        self.channels = dict(channels)
        self.changed = threading.Condition()
        self.interactions: dict[str, Interaction] = {}
        self.modals: defaultdict[str, list[Json]] = defaultdict(list)
        self.homes: dict[str, Json] = {}
        self.files: dict[str, Json] = {}
        self._latest_interaction: dict[str, Interaction] = {}
        self._messages: dict[str, dict[str, Json]] = {
            channel: {} for channel in (*self.channels, *map(self.dm_channel, self.users))
        }
        self._microseconds = 0

    @staticmethod
    def dm_channel(user: str) -> str:
        return f"D{user[1:]}"

    def channel_id(self, name: str) -> str:
        """For a channel's id or name, or a user's id."""
        by_name = {label: channel for channel, label in self.channels.items()}
        channel = self.dm_channel(name) if name in self.users else by_name.get(name.removeprefix("#"), name)
        if channel not in self._messages:
            raise SlackError("channel_not_found")
        return channel

    def user(self, user: str) -> User:
        if user not in self.users:
            raise SlackError("user_not_found")
        return self.users[user]

    def messages(self, channel: str) -> list[Json]:
        """Oldest first, with thread replies and ephemerals (see `visible_to`). A user id gives the DM."""
        with self.changed:
            return list(self._messages[self.channel_id(channel)].values())

    def message(self, channel: str, ts: str) -> Json:
        try:
            return self._messages[self.channel_id(channel)][ts]
        except KeyError:
            raise SlackError("message_not_found") from None

    def view(self, user: str) -> Json | None:
        """The dialog that this person has in front of them."""
        with self.changed:
            return self.modals[user][-1] if self.modals[user] else None

    def timestamp(self) -> str:
        with self.changed:
            self._microseconds = max(self._microseconds + 1, time.time_ns() // 1000)
            return f"{self._microseconds // 10**6}.{self._microseconds % 10**6:06}"

    def begin(self, user: str, channel: str | None = None, message: Json | None = None) -> Interaction:
        interaction = Interaction(self.user(user).id, channel, message)
        self.interactions[interaction.id] = self._latest_interaction[user] = interaction
        return interaction

    def post(self, channel: str, fields: Json) -> Json:
        with self.changed:
            base = {"type": "message", "channel": self.channel_id(channel), "ts": self.timestamp()}
            return self.store(base | fields)

    def whisper(self, channel: str, user: str, fields: Json) -> Json:
        with self.changed:
            message = self.post(channel, BY_BOT | fields | {"visible_to": self.user(user).id})
            if user in self._latest_interaction:
                self._latest_interaction[user].replies.append(message)
            return message

    def store(self, message: Json) -> Json:
        with self.changed:
            self._messages[message["channel"]][message["ts"]] = message
            self.changed.notify_all()
            return message

    def delete(self, message: Json) -> None:
        with self.changed:
            self._messages[message["channel"]].pop(message["ts"], None)
            self.changed.notify_all()

    def respond(self, interaction: Interaction, body: Json) -> None:
        """An answer through a response URL, or in the acknowledgement of a command."""
        with self.changed:
            channel, original = interaction.channel or "", interaction.message
            if original and body.get("delete_original"):
                self.delete(original)
            # Unless told otherwise, an answer to a click takes the place of the clicked message.
            elif original and body.get("replace_original", True):
                interaction.replies.append(self.store(self.message(channel, original["ts"]) | content(body)))
            elif body.get("response_type") == "in_channel":
                interaction.replies.append(self.post(channel, BY_BOT | content(body)))
            else:
                reply = self.whisper(channel, interaction.user, content(body))
                if reply not in interaction.replies:
                    interaction.replies.append(reply)


def content(arguments: Json) -> Json:
    """The checked text and blocks of a message."""
    text, blocks = arguments.get("text") or "", arguments.get("blocks") or []
    if problems := message_problems(blocks):
        raise SlackError("invalid_blocks", problems)
    if not text and not blocks:
        raise SlackError("no_text")
    return {"text": text[:40_000], "blocks": _with_ids(blocks)}


def stored_view(view: Json, kind: str, view_id: str | None = None) -> Json:
    if problems := view_problems(view) or ([] if view["type"] == kind else [f"must be a {kind} view"]):
        raise SlackError("invalid_arguments", problems)
    return (
        {
            "callback_id": "",
            "private_metadata": "",
            "team_id": TEAM_ID,
            "app_id": APP_ID,
            "state": {"values": {}},
        }
        | view
        | {"id": view_id or f"V{secrets.token_hex(5).upper()}", "hash": secrets.token_hex(8)}
        | {"blocks": _with_ids(view["blocks"])}
    )


def _with_ids(blocks: list[Json]) -> list[Json]:
    blocks = deepcopy(blocks)
    for block in blocks:
        block.setdefault("block_id", secrets.token_urlsafe(4))
        for control in controls(block):
            control.setdefault("action_id", secrets.token_urlsafe(4))
    return blocks
