"""The door to the Gmail API: faults, token, scope and quota, and a record of who came by."""

import base64
import time
from dataclasses import dataclass
from urllib.parse import unquote

from sandbox.allowance import Allowance
from sandbox.gmail.calendar import Calendars
from sandbox.gmail.consent import Consent
from sandbox.gmail.discovery import Method, method_for
from sandbox.gmail.errors import ApiError
from sandbox.gmail.mailbox import Mailbox
from sandbox.gmail.methods import Methods
from sandbox.gmail.oauth import Tokens
from sandbox.server import Faults, Json, Request, Response

# Quota units, for projects made since May 2026.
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
    "drafts.get": 20,
    "threads.get": 40,
    "messages.send": 100,
}


@dataclass(frozen=True)
class Call:
    """A request that no fault kept from the API."""

    method: str
    path: str
    status: int
    at: float


class Api:
    def __init__(self, mailbox: Mailbox, methods: Methods, quota: int | None, quota_status: int) -> None:
        self.tokens = Tokens()
        self.consent = Consent(self.tokens)
        self.faults = Faults()
        self.calendars = Calendars(mailbox.address)
        self.calls: list[Call] = []
        self.quota = quota
        self._quota_status = quota_status
        self._units = Allowance(seconds=60)
        self._mailbox = mailbox
        self._handlers = methods.by_name | {"freebusy.query": self.calendars.query}

    def answer(self, request: Request) -> Response:
        if (request.verb, request.path) == ("GET", "/consent"):
            with self._mailbox.lock:
                return self.consent.answer(request.arguments())
        method = method_for(request)
        if method is None and (request.verb, request.path) != ("POST", "/token"):
            return ApiError(404).response
        name = method.name if method else "token"

        def carry_out() -> Response:
            with self._mailbox.lock:
                response = self._call(method, request) if method else self.tokens.answer(_token_form(request))
                self.calls.append(Call(name, request.path, response.status, time.time()))
                return response

        return self.faults.around(name, carry_out, lambda status: ApiError(status).response)

    def _call(self, method: Method, request: Request) -> Response:
        try:
            arguments = method.arguments(request)
            self._admit(method, request.bearer, arguments)
            result = self._handlers[method.name](arguments)
        except ValueError as error:
            return ApiError(400, str(error)).response
        except ApiError as error:
            return error.response
        return Response(204) if result is None else Response.json(result)

    def _admit(self, method: Method, token: str, arguments: Json) -> None:
        scopes = self.tokens.scopes_of(token)
        if scopes is None:
            raise ApiError(401, "Invalid Credentials")
        usable = {scope.rpartition("/")[2] for scope in scopes & method.scopes}
        if not usable or (
            usable == {"gmail.metadata"} and ("q" in arguments or arguments.get("format") == "raw")
        ):
            raise ApiError(403, "Request had insufficient authentication scopes.", "insufficientPermissions")
        if unquote(arguments.get("userId", "me")) not in ("me", self._mailbox.address):
            raise ApiError(403, f"Delegation denied for {self._mailbox.address}", "forbidden")
        if method.name not in self._handlers:
            raise ApiError(501, f"The sandbox has no {method.name}")
        cost = COSTS.get(method.name, 0)
        if self.quota is not None and self._units.spend(cost, limit=self.quota, now=time.monotonic()):
            raise ApiError(self._quota_status, "Quota exceeded for 'Units per minute per user'")


def _token_form(request: Request) -> Json:
    """A client may name itself in the form, or by HTTP Basic."""
    scheme, _, credentials = request.headers.get("Authorization", "").partition(" ")
    if scheme != "Basic":
        return request.arguments()
    client_id, _, secret = base64.b64decode(credentials).decode().partition(":")
    return request.arguments() | {"client_id": client_id, "client_secret": secret}
