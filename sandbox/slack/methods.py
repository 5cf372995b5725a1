"""The Web API's methods, once a request has passed its token, scope and rate."""

import secrets
import time
from collections.abc import Callable
from decimal import Decimal

from sandbox.server import Json
from sandbox.slack.workspace import (
    BOT_ID,
    BOT_USER_ID,
    BY_BOT,
    TEAM_ID,
    SlackError,
    Workspace,
    content,
    stored_view,
)

TRIGGER_SECONDS = 3


class Methods:
    def __init__(self, workspace: Workspace, root_url: str, socket_url: str) -> None:
        self._space = workspace
        self._root_url = root_url
        self.by_name: dict[str, Callable[[Json], Json]] = {
            "auth.test": self._identity,
            "apps.connections.open": lambda _: {"url": socket_url},
            "chat.postMessage": self._post,
            "chat.postEphemeral": self._post_ephemeral,
            "chat.update": self._update,
            "chat.delete": self._delete,
            "chat.getPermalink": self._permalink,
            "conversations.history": self._history,
            "conversations.replies": self._replies,
            "conversations.open": self._open_dm,
            "users.info": self._user,
            "views.open": self._open_view,
            "views.push": lambda arguments: self._open_view(arguments, on_top=True),
            "views.update": self._update_view,
            "views.publish": self._publish_view,
            "files.getUploadURLExternal": self._begin_upload,
            "files.completeUploadExternal": self._complete_upload,
        }

    def _identity(self, _: Json) -> Json:
        bot = {"user": "proeftijd", "user_id": BOT_USER_ID, "bot_id": BOT_ID}
        return bot | {
            "url": self._root_url,
            "team": "Sandbox",
            "team_id": TEAM_ID,
            "is_enterprise_install": False,
        }

    def _post(self, arguments: Json) -> Json:
        fields = BY_BOT | content(arguments) | _extras(arguments)
        return _posted(self._space.post(arguments["channel"], fields))

    def _post_ephemeral(self, arguments: Json) -> Json:
        fields = content(arguments) | _extras(arguments)
        return {"message_ts": self._space.whisper(arguments["channel"], arguments["user"], fields)["ts"]}

    def _update(self, arguments: Json) -> Json:
        if len(arguments.get("text") or "") > 4000:
            raise SlackError("msg_too_long")
        edited = {"edited": {"user": BOT_USER_ID, "ts": self._space.timestamp()}}
        message = self._own(arguments, "cant_update_message")
        return _posted(self._space.store(message | content(arguments) | _extras(arguments) | edited))

    def _delete(self, arguments: Json) -> Json:
        self._space.delete(self._own(arguments, "cant_delete_message"))
        return {"channel": arguments["channel"], "ts": arguments["ts"]}

    def _own(self, arguments: Json, error: str) -> Json:
        message = self._space.message(self._channel(arguments), arguments["ts"])
        if "visible_to" in message:
            raise SlackError("message_not_found")
        if message["user"] != BOT_USER_ID:
            raise SlackError(error)
        return message

    def _channel(self, arguments: Json) -> str:
        """Only posting takes a name or a user for a channel."""
        channel = self._space.channel_id(arguments["channel"])
        if channel != arguments["channel"]:
            raise SlackError("channel_not_found")
        return channel

    def _permalink(self, arguments: Json) -> Json:
        message = self._space.message(self._channel(arguments), arguments["message_ts"])
        path = f"archives/{message['channel']}/p{message['ts'].replace('.', '')}"
        return {"channel": message["channel"], "permalink": f"https://sandbox.slack.example/{path}"}

    def _history(self, arguments: Json) -> Json:
        messages = reversed(self._space.messages(self._channel(arguments)))
        return _page([message for message in messages if "thread_ts" not in message], arguments)

    def _replies(self, arguments: Json) -> Json:
        messages = self._space.messages(self._channel(arguments))
        thread = [
            message for message in messages if arguments["ts"] in (message["ts"], message.get("thread_ts"))
        ]
        if not thread:
            raise SlackError("thread_not_found")
        return _page(thread, arguments)

    def _open_dm(self, arguments: Json) -> Json:
        return {"channel": {"id": self._space.dm_channel(self._space.user(arguments["users"]).id)}}

    def _user(self, arguments: Json) -> Json:
        user = self._space.user(arguments["user"])
        return {
            "user": {
                "id": user.id,
                "team_id": user.team_id,
                "name": user.handle,
                "real_name": user.name,
                "deleted": False,
                "is_bot": user.kind == "bot",
                "is_restricted": user.kind == "guest",
                "is_ultra_restricted": False,
                "profile": {"real_name": user.name, "display_name": user.handle},
            }
        }

    def _open_view(self, arguments: Json, *, on_top: bool = False) -> Json:
        interaction = self._space.interactions.get(arguments["trigger_id"])
        if interaction is None:
            raise SlackError("invalid_trigger_id")
        if interaction.trigger_used:
            raise SlackError("exchanged_trigger_id")
        if time.monotonic() - interaction.began > TRIGGER_SECONDS:
            raise SlackError("expired_trigger_id")
        view = stored_view(arguments["view"], "modal")
        interaction.trigger_used = True
        below = self._space.modals[interaction.user] if on_top else []
        self._space.modals[interaction.user] = [*below, view]
        return {"view": view}

    def _update_view(self, arguments: Json) -> Json:
        for stack in self._space.modals.values():
            for index, view in enumerate(stack):
                if view["id"] == arguments["view_id"]:
                    if arguments.get("hash", view["hash"]) != view["hash"]:
                        raise SlackError("hash_conflict")
                    stack[index] = stored_view(arguments["view"], "modal", view["id"])
                    return {"view": stack[index]}
        raise SlackError("not_found")

    def _publish_view(self, arguments: Json) -> Json:
        user = self._space.user(arguments["user_id"]).id
        self._space.homes[user] = stored_view(arguments["view"], "home")
        return {"view": self._space.homes[user]}

    def _begin_upload(self, arguments: Json) -> Json:
        if int(arguments["length"]) < 1:
            raise SlackError("invalid_arguments", ["length must be greater than 0"])
        file_id = f"F{secrets.token_hex(5).upper()}"
        self._space.files[file_id] = {"id": file_id, "name": arguments["filename"]}
        return {"file_id": file_id, "upload_url": f"{self._root_url}upload/{file_id}"}

    def _complete_upload(self, arguments: Json) -> Json:
        if any("content" not in self._space.files.get(file["id"], {}) for file in arguments["files"]):
            raise SlackError("file_not_found")
        files = [file | {"name": self._space.files[file["id"]]["name"]} for file in arguments["files"]]
        if "channel_id" in arguments:
            fields = {"text": arguments.get("initial_comment", ""), "files": files}
            self._space.post(
                self._channel({"channel": arguments["channel_id"]}), BY_BOT | fields | _extras(arguments)
            )
        return {"files": files}


def _extras(arguments: Json) -> Json:
    extras = {name: arguments[name] for name in ("thread_ts", "link_names") if arguments.get(name)}
    metadata = arguments.get("metadata") or {}
    if "event_payload" in metadata and "." not in metadata.get("event_type", "."):
        extras["metadata"] = metadata
    return extras


def _posted(message: Json) -> Json:
    return {"channel": message["channel"], "ts": message["ts"], "message": message}


def _page(messages: list[Json], arguments: Json) -> Json:
    def is_on(flag: str) -> bool:
        return arguments.get(flag) in (True, "1", "true")

    def shown(message: Json) -> Json:
        if "metadata" not in message or is_on("include_all_metadata"):
            return message
        return message | {"metadata": {"event_type": message["metadata"]["event_type"]}}

    oldest, latest = Decimal(arguments.get("oldest") or 0), Decimal(arguments.get("latest") or "Infinity")
    edges = (oldest, latest) if is_on("inclusive") else ()
    found = [
        message
        for message in messages
        if "visible_to" not in message and (oldest < (ts := Decimal(message["ts"])) < latest or ts in edges)
    ]
    cursor = arguments.get("cursor")
    start = [message["ts"] for message in found].index(cursor) if cursor else 0
    end = start + min(int(arguments.get("limit", 100)), 999)
    page: Json = {"messages": [shown(message) for message in found[start:end]], "has_more": end < len(found)}
    return page | ({"response_metadata": {"next_cursor": found[end]["ts"]}} if page["has_more"] else {})
