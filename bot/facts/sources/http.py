"""Asking a service, patiently but not for long."""

from typing import Any, TypeVar

import requests
from google.auth.exceptions import GoogleAuthError
from google.auth.transport.requests import AuthorizedSession
from pydantic import TypeAdapter, ValidationError
from requests.adapters import HTTPAdapter
from urllib3.util import Retry

from bot.facts.sources.records import LookupFailed
from bot.facts.sources.secrets import SourceSecrets

T = TypeVar("T")

MAX_PAGES = 10
LONGEST_WAIT = 5

# Every request here only reads, so a POST may be repeated too.
_RETRY = Retry(
    total=2,
    backoff_factor=0.3,
    status_forcelist=(429, 500, 502, 503, 504),
    allowed_methods=None,
    retry_after_max=LONGEST_WAIT,
    raise_on_status=False,
)


def google_session(secrets: SourceSecrets) -> requests.Session:
    if secrets.google is None:
        raise LookupFailed("no_secret")
    return AuthorizedSession(secrets.google)  # type: ignore[no-untyped-call]


def fetch(
    session: requests.Session, method: str, url: str, timeout: float, **request: Any
) -> requests.Response:
    """Uses the session up. Follows no redirect, which could take a key to another host."""
    try:
        with session:
            session.mount(url.partition(":")[0] + "://", HTTPAdapter(max_retries=_RETRY))
            response = session.request(method, url, timeout=timeout, allow_redirects=False, **request)
    except GoogleAuthError:
        raise LookupFailed("refused", status=401) from None
    except requests.RequestException as error:
        # Its message holds the URL, and so the customer's address.
        raise LookupFailed("unreachable", error=type(error).__name__) from None
    if response.status_code != 200:
        cause = {401: "refused", 403: "refused", 429: "busy"}.get(response.status_code, "http")
        raise LookupFailed(cause, status=response.status_code)
    return response


def parse(response: requests.Response, shape: type[T]) -> T:
    try:
        return TypeAdapter(shape).validate_python(response.json())
    except (ValidationError, requests.JSONDecodeError):
        raise LookupFailed("answer") from None
