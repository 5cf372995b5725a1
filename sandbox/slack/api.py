"""The door to the Web API: faults, token, scope and rate, and a record of who came by."""

import json
import math
import time
from collections.abc import Iterable
from dataclasses import dataclass

from sandbox.allowance import Allowance
from sandbox.server import Faults, Json, Request, Response
from sandbox.slack.methods import Methods
from sandbox.slack.workspace import SlackError, Workspace

BOT_TOKEN, APP_TOKEN = "xoxb-sandbox", "xapp-sandbox"

_SCOPES = {
    **dict.fromkeys(("chat.postMessage", "chat.postEphemeral", "chat.update", "chat.delete"), "chat:write"),
    **dict.fromkeys(("files.getUploadURLExternal", "files.completeUploadExternal"), "files:write"),
    "conversations.open": "im:write",
    "users.info": "users:read",
}
_READS = ("conversations.history", "conversations.replies")
_HISTORY_SCOPES = {"C": "channels:history", "G": "groups:history", "D": "im:history"}
# Calls and seconds. Posting is one a second for each channel, with room for a short burst.
_RATES = {
    "chat.postMessage": (3, 3),
    **dict.fromkeys(("chat.update", "chat.delete", "conversations.open", *_READS), (50, 60)),
}
_JSON_FIELDS = ("blocks", "metadata", "view", "files")


@dataclass(frozen=True)
class Call:
    """A request that no fault kept from the API. `error` is Slack's code, and `details` say where."""

    method: str
    payload: Json
    at: float
    error: str | None = None
    details: tuple[str, ...] = ()


class Api:
    methods: Methods

    def __init__(self, workspace: Workspace, scopes: Iterable[str], *, rate_limits: bool) -> None:
        self.faults = Faults()
        self.calls: list[Call] = []
        self.scopes = frozenset(scopes)
        self.rate_limits = rate_limits
        self.not_invited_to: set[str] = set()
        self._space = workspace
        self._allowances: dict[tuple[str, str], Allowance] = {}

    def answer(self, request: Request) -> Response:
        door, _, name = request.path.strip("/").partition("/")
        if door == "upload" and name in self._space.files:
            self._space.files[name]["content"] = request.body
            return Response(body=b"OK")
        if door not in ("api", "respond"):
            return Response(404)
        method = name if door == "api" else "response_url"
        return self.faults.around(method, lambda: self._record(method, name, request), _failure)

    def _record(self, method: str, name: str, request: Request) -> Response:
        arguments: Json = {}
        with self._space.changed:
            self._space.changed.notify_all()
            try:
                arguments = _decoded(request.arguments())
                if wait := self._wait_for_rate(method, arguments):
                    self.calls.append(Call(method, arguments, time.time(), "ratelimited"))
                    return _failure(429, wait)
                is_api = method == name
                result = (
                    self._call(method, request.bearer, arguments)
                    if is_api
                    else self._respond(name, arguments)
                )
            except (SlackError, KeyError, ValueError) as problem:
                error = (
                    problem
                    if isinstance(problem, SlackError)
                    else SlackError("invalid_arguments", [repr(problem)])
                )
                self.calls.append(Call(method, arguments, time.time(), error.args[0], error.args[1:]))
                return Response.json(error.body, 200 if method == name else 400)
            self.calls.append(Call(method, arguments, time.time()))
        return Response.json({"ok": True} | result, headers={"x-oauth-scopes": ",".join(sorted(self.scopes))})

    def _call(self, method: str, token: str, arguments: Json) -> Json:
        token = arguments.pop("token", token)
        if method not in self.methods.by_name:
            raise SlackError("unknown_method")
        if token not in (BOT_TOKEN, APP_TOKEN):
            raise SlackError("invalid_auth" if token else "not_authed")
        if (token == APP_TOKEN) != (method == "apps.connections.open"):
            raise SlackError("not_allowed_token_type")
        needed = _HISTORY_SCOPES.get(arguments["channel"][:1]) if method in _READS else _SCOPES.get(method)
        if needed and needed not in self.scopes:
            raise SlackError("missing_scope", [needed])
        if method in (*_READS, "chat.postMessage") and arguments["channel"] in self.not_invited_to:
            raise SlackError("not_in_channel")
        return self.methods.by_name[method](arguments)

    def _respond(self, interaction_id: str, body: Json) -> Json:
        interaction = self._space.interactions[interaction_id]
        if time.monotonic() - interaction.began > 30 * 60:
            raise SlackError("expired_url")
        if interaction.responses >= 5:
            raise SlackError("used_url")
        interaction.responses += 1
        self._space.respond(interaction, body)
        return {}

    def _wait_for_rate(self, method: str, arguments: Json) -> float:
        if not self.rate_limits:
            return 0
        limit, seconds = _RATES.get(method, (100, 60))
        key = (method, arguments.get("channel", "") if method == "chat.postMessage" else "")
        return self._allowances.setdefault(key, Allowance(seconds)).spend(
            1, limit=limit, now=time.monotonic()
        )


def _decoded(arguments: Json) -> Json:
    return {
        name: json.loads(value) if name in _JSON_FIELDS and isinstance(value, str) else value
        for name, value in arguments.items()
    }


def _failure(status: int, wait: float = 1) -> Response:
    if status == 429:
        return Response.json(
            {"ok": False, "error": "ratelimited"}, 429, {"Retry-After": str(math.ceil(wait))}
        )
    return Response.json({"ok": False, "error": "internal_error"}, status)
