"""One request to Gmail, made once.

google-api-python-client builds the request, and google-auth's session carries it. The library's own
transport, httplib2, silently repeats a POST whose connection dropped, which would send a mail twice.
"""

import json
from collections.abc import Callable
from functools import reduce
from typing import Any

import requests
from google.auth.exceptions import RefreshError, TransportError
from google.auth.transport.requests import AuthorizedSession
from googleapiclient.discovery import build_from_document
from googleapiclient.discovery_cache import get_static_doc
from requests.adapters import HTTPAdapter

from core.settings.mailbox import GmailSettings
from gmail.errors import Busy, GmailError, NoAnswer, NotFound
from gmail.quota import COSTS
from gmail.tokens import Token, token_error

Json = dict[str, Any]
_THROTTLED = ("rateLimitExceeded", "userRateLimitExceeded")


class Api:
    """`vet` must accept the token's real scopes, and the token must be for `address`, before any call."""

    def __init__(
        self, token: Token, address: str, settings: GmailSettings, vet: Callable[[Token], None]
    ) -> None:
        credentials = token.credentials()
        document = json.loads(get_static_doc("gmail", "v1")) | {"rootUrl": settings.root_url}
        users = build_from_document(document, credentials=credentials).users()
        self._methods = {name: _method(users, name) for name in COSTS}
        self._timeout = settings.timeout_seconds
        self._session = AuthorizedSession(credentials)  # type: ignore[no-untyped-call]
        self._session.mount(settings.root_url, HTTPAdapter(pool_maxsize=64))
        self._token, self._address, self._vet, self._vetted = token, address, vet, False

    def vet(self) -> None:
        if self._vetted:
            return
        self._vet(self._token)
        owner = self._call("getProfile")["emailAddress"].lower()
        if owner != self._address:
            raise ValueError(f"the Gmail token is for {owner}, but mailbox.address is {self._address}")
        self._vetted = True

    def call(self, method: str, **parameters: Any) -> Json:
        self.vet()
        return self._call(method, **parameters)

    def _call(self, method: str, **parameters: Any) -> Json:
        request = self._methods[method](userId="me", **parameters)
        try:
            response = self._session.request(  # type: ignore[no-untyped-call]
                request.method, request.uri, data=request.body, headers=request.headers, timeout=self._timeout
            )
            if not response.ok:
                raise _error(method, response)
            answer: Json = response.json() if response.content else {}
        except (RefreshError, TransportError) as error:
            raise token_error(error) from None
        except requests.RequestException as error:
            raise NoAnswer(f"{method}: {type(error).__name__}") from None
        return answer


def _method(users: Any, name: str) -> Any:
    *resources, method = name.split(".")
    return getattr(reduce(lambda parent, child: getattr(parent, child)(), resources, users), method)


def _error(method: str, response: requests.Response) -> GmailError:
    status = response.status_code
    message = f"{method}: Gmail answered {status}"
    if status == 404:
        return NotFound(message)
    if status == 429 or (status == 403 and any(reason in response.text for reason in _THROTTLED)):
        return Busy(message)
    return NoAnswer(message) if status >= 500 or status == 408 else GmailError(message)
