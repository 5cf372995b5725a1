"""The Slack stand-in as tests and the demo hold it: what people do, and what they see.

An action returns once the app has acknowledged it, which may be before the app has done its work. It raises
TimeoutError when that takes longer than Slack waits.
"""

import html
import json
import secrets
import time
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self

from sandbox.server import Json, serve
from sandbox.slack import payloads
from sandbox.slack.api import APP_TOKEN, BOT_TOKEN, Api
from sandbox.slack.mentions import mentions
from sandbox.slack.methods import Methods
from sandbox.slack.socket_mode import Envelope, Sockets
from sandbox.slack.workspace import APP_ID, BOT_USER_ID, TEAM_ID, Interaction, User, Workspace, stored_view

ALL_SCOPES = (
    "app_mentions:read",
    "channels:history",
    "chat:write",
    "commands",
    "files:write",
    "groups:history",
    "im:history",
    "im:write",
    "reactions:read",
    "users:read",
)


class FakeSlack(Workspace):
    """One workspace behind `url`, the WebClient's `base_url`.

    `channels` maps ids to names; actions happen in the first unless told otherwise.
    Faults go by method: "chat.postMessage", "views.open", "response_url".
    """

    url: str
    bot_token = BOT_TOKEN
    app_token = APP_TOKEN
    bot_user_id = BOT_USER_ID
    team_id = TEAM_ID

    def __init__(
        self,
        users: Iterable[User] = (),
        channels: Mapping[str, str] | None = None,
        *,
        scopes: Iterable[str] = ALL_SCOPES,
        rate_limits: bool = True,
    ) -> None:
        super().__init__(users, channels or {"C0REVIEW": "klantenservice"})
        self.channel = next(iter(self.channels))
        self.api = Api(self, scopes, rate_limits=rate_limits)
        self.faults = self.api.faults
        self.calls = self.api.calls
        self.sockets = Sockets()
        self._running = ExitStack()

    def __enter__(self) -> Self:
        self._root_url = self._running.enter_context(serve(self.api.answer))
        self.api.methods = Methods(
            self, self._root_url, self._running.enter_context(self.sockets.listening())
        )
        self.url = f"{self._root_url}api/"
        return self

    def __exit__(self, *_: object) -> None:
        self._running.close()

    def wait_connected(self, timeout: float = 30, connections: int = 1) -> None:
        self.sockets.wait_connected(timeout, connections)

    @property
    def ack_seconds(self) -> list[float | None]:
        return [envelope.ack_seconds for envelope in list(self.sockets.envelopes.values())]

    def mentions(self, message: Json) -> set[str]:
        return mentions(message, {user.handle: user.id for user in self.users.values()})

    def export_calls(self, path: Path) -> None:
        lines = (
            json.dumps({"method": call.method, "payload": call.payload}) + "\n" for call in list(self.calls)
        )
        path.write_text("".join(lines))

    def click(
        self, user: str, surface: Json, action_id: str, value: str | None = None, block_id: str | None = None
    ) -> Interaction:
        """Press a button on a message or view, as it was when `surface` was read."""
        block_id, control = payloads.find_control(surface, action_id, value, block_id)
        action = {"action_id": action_id, "block_id": block_id, "action_ts": self.timestamp()}
        if surface["type"] == "message":
            interaction = self.begin(user, surface["channel"], surface)
            where = self._in_message(surface, interaction)
        else:
            interaction = self.begin(user)
            where = {"container": {"type": "view", "view_id": surface["id"]}, "view": surface}
        payload = payloads.interactive("block_actions", self.user(user), interaction) | where
        payload["actions"] = [action | payloads.state_of(control, value)]
        self.sockets.deliver(Envelope("interactive", payload))
        return interaction

    def select(self, user: str, surface: Json, action_id: str, value: str) -> Interaction:
        """Pick the option with this value from a menu."""
        return self.click(user, surface, action_id, value)

    def command(self, user: str, text: str, channel: str | None = None, timeout: float = 5) -> Json | None:
        """Type `/proeftijd text`. Gives the reply, or None if a dialog opened instead or nothing came."""
        self._needs("commands")
        person, channel = self.user(user), self.channel_id(channel or self.channel)
        interaction = self.begin(user, channel)
        payload = {
            "command": "/proeftijd",
            "text": html.escape(text, quote=False),
            "user_id": user,
            "user_name": person.handle,
            "team_id": person.team_id,
            "channel_id": channel,
            "channel_name": self.channels.get(channel, "directmessage"),
            "api_app_id": APP_ID,
            "is_enterprise_install": "false",
            "trigger_id": interaction.id,
            "response_url": self._response_url(interaction),
        }
        if answer := self.sockets.deliver(Envelope("slash_commands", payload)).answer:
            self.respond(interaction, answer)
        return self.reply_to(interaction, timeout)

    def reply_to(self, interaction: Interaction, timeout: float = 5) -> Json | None:
        """Wait until the app answers this person, or opens a dialog for them."""
        with self.changed:
            self.changed.wait_for(lambda: interaction.replies or interaction.trigger_used, timeout)
            return interaction.replies[0] if interaction.replies else None

    def submit_view(
        self, user: str, values: Mapping[str, Any] | None = None, view: Json | None = None
    ) -> Json:
        """Submit the open dialog, or a stale `view`. Gives the acknowledgement, with any `errors`."""
        view = view or self.view(user)
        if view is None or "submit" not in view:
            raise LookupError(f"{user} has no dialog to submit")
        payload = payloads.interactive("view_submission", self.user(user), self.begin(user))
        payload |= {"view": payloads.filled_in(view, values or {}), "response_urls": []}
        answer = self.sockets.deliver(Envelope("interactive", payload)).answer
        with self.changed:
            others = [other for other in self.modals[user] if other["id"] != view["id"]]
            match answer.get("response_action"):
                case "update":
                    self.modals[user] = [*others, stored_view(answer["view"], "modal", view["id"])]
                case "push":
                    self.modals[user].append(stored_view(answer["view"], "modal"))
                case "clear":
                    self.modals[user] = []
                case None:
                    self.modals[user] = others
        return answer

    def close_view(self, user: str) -> None:
        with self.changed:
            self.modals[user] = self.modals[user][:-1]

    def react(self, user: str, message: Json, name: str = "+1") -> Envelope:
        return self._reaction("reaction_added", user, message, name)

    def unreact(self, user: str, message: Json, name: str = "+1") -> Envelope:
        return self._reaction("reaction_removed", user, message, name)

    def mention(
        self, user: str, text: str, channel: str | None = None, thread_ts: str | None = None
    ) -> Envelope:
        self._needs("app_mentions:read")
        fields = {"text": f"<@{BOT_USER_ID}> {html.escape(text, quote=False)}", "user": user}
        message = self.post(channel or self.channel, fields | ({"thread_ts": thread_ts} if thread_ts else {}))
        return self._event(user, message | {"type": "app_mention"})

    def say(self, user: str, text: str, channel: str | None = None) -> Json:
        """Talk in a channel, without the app hearing of it."""
        return self.post(channel or self.channel, {"text": html.escape(text, quote=False), "user": user})

    def dm(self, user: str, text: str) -> Envelope:
        self._needs("im:history")
        message = self.say(user, text, self.dm_channel(user))
        return self._event(user, message | {"channel_type": "im"})

    def open_home(self, user: str, timeout: float = 5) -> Json | None:
        """Gives the App Home that the app publishes in answer, or else the one that was there."""
        before = self.homes.get(user)
        self._event(user, {"type": "app_home_opened", "channel": self.dm_channel(user), "tab": "home"})
        with self.changed:
            self.changed.wait_for(lambda: self.homes.get(user) is not before, timeout)
        return self.homes.get(user)

    def redeliver(self, envelope: Envelope) -> Envelope:
        """The same event in a new envelope, as after a lost acknowledgement."""
        return self.sockets.deliver(Envelope(envelope.kind, envelope.payload, envelope.attempt + 1))

    def _reaction(self, kind: str, user: str, message: Json, name: str) -> Envelope:
        self._needs("reactions:read")
        with self.changed:
            message = self.message(message["channel"], message["ts"])
            users = {reaction["name"]: reaction["users"] for reaction in message.get("reactions", ())}
            others = [other for other in users.get(name, ()) if other != user]
            users[name] = [*others, user] if kind == "reaction_added" else others
            reactions = [{"name": n, "users": who, "count": len(who)} for n, who in users.items() if who]
            self.store(message | {"reactions": reactions})
        item = {"type": "message", "channel": message["channel"], "ts": message["ts"]}
        return self._event(user, {"type": kind, "reaction": name, "item": item, "item_user": message["user"]})

    def _event(self, user: str, event: Json) -> Envelope:
        payload = {
            "type": "event_callback",
            "team_id": TEAM_ID,
            "api_app_id": APP_ID,
            "event_id": f"Ev{secrets.token_hex(5).upper()}",
            "event_time": int(time.time()),
            "authorizations": [{"team_id": TEAM_ID, "user_id": BOT_USER_ID, "is_bot": True}],
            "event": event | {"user": user, "team": self.user(user).team_id, "event_ts": self.timestamp()},
        }
        return self.sockets.deliver(Envelope("events_api", payload))

    def _in_message(self, message: Json, interaction: Interaction) -> Json:
        channel, is_ephemeral = message["channel"], "visible_to" in message
        container = {"type": "message", "message_ts": message["ts"], "channel_id": channel}
        return {
            "container": container | {"is_ephemeral": is_ephemeral},
            "channel": {"id": channel, "name": self.channels.get(channel, "directmessage")},
            "response_url": self._response_url(interaction),
            "state": {"values": {}},
        } | ({} if is_ephemeral else {"message": message})

    def _response_url(self, interaction: Interaction) -> str:
        return f"{self._root_url}respond/{interaction.id}"

    def _needs(self, scope: str) -> None:
        if scope not in self.api.scopes:
            raise PermissionError(f"Slack tells an app of this only if it has the scope {scope}")
