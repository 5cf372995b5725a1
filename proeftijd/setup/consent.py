"""Google's consent, for a desktop app: https://developers.google.com/identity/protocols/oauth2/native-app"""

import json
import os
import webbrowser
from collections.abc import Collection
from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import requests
import typer
from google_auth_oauthlib.flow import InstalledAppFlow, WSGITimeoutError  # type: ignore[import-untyped]
from oauthlib.oauth2 import AccessDeniedError, MismatchingStateError, OAuth2Error  # type: ignore[import-untyped]

from core.clock import utc_now
from proeftijd.setup.asking import ask

_WAIT_SECONDS = 600
_NOBODY_LISTENS = "http://127.0.0.1:8718/"
_CLIENT_KEYS = {"client_id", "client_secret", "auth_uri", "token_uri"}


def read_client(file: Path) -> dict[str, Any]:
    try:
        client: dict[str, Any] = json.loads(file.read_bytes())["installed"]
        if _CLIENT_KEYS.issubset(client):
            return client
    except OSError as error:
        raise ValueError(f"Cannot open {file}: {error.strerror}.") from None
    except (ValueError, KeyError, TypeError):
        pass
    raise ValueError(
        f"{file.name} is not the file of a Desktop app. Create a client of that type at "
        "https://console.cloud.google.com/auth/clients, and download its JSON."
    )


def has_browser() -> bool:
    try:
        webbrowser.get()
    except webbrowser.Error:
        return False
    return "SSH_CONNECTION" not in os.environ


def obtain_token(client: dict[str, Any], scopes: Collection[str], address: str, *, browser: bool) -> str:
    """As JSON. Never pass `include_granted_scopes`: it would give the bot the gateway's right to send."""
    flow = InstalledAppFlow.from_client_config({"installed": client}, sorted(scopes))
    try:
        # Only a consent that is given anew comes with a refresh token.
        (_in_browser if browser else _by_pasting)(flow, prompt="consent", login_hint=address)
        grant = flow.oauth2session.token
    except Warning as other_scopes:  # How oauthlib says that a box was unticked. The caller names it.
        grant = other_scopes.token  # type: ignore[attr-defined]
    except AccessDeniedError:
        raise ValueError("Access was not allowed.") from None
    except MismatchingStateError:
        raise ValueError("That answer belongs to another link. Use the newest one.") from None
    except OAuth2Error as error:
        raise ValueError(f"Google refused: {error.error}.") from None
    except WSGITimeoutError:
        raise ValueError("No answer came from the browser. Try `proeftijd connect --no-browser`.") from None
    except requests.RequestException:
        raise ValueError("Google cannot be reached. Check the internet connection.") from None
    token = {key: client[key] for key in ("client_id", "client_secret", "token_uri")}
    token |= {"type": "authorized_user", "refresh_token": grant.get("refresh_token")}
    if seconds := grant.get("refresh_token_expires_in"):
        token["expires_on"] = str((utc_now() + timedelta(seconds=seconds)).date())
    return json.dumps(token)


def _in_browser(flow: InstalledAppFlow, **request: str) -> None:
    flow.run_local_server(
        host="127.0.0.1",
        port=0,
        timeout_seconds=_WAIT_SECONDS,
        authorization_prompt_message="If no browser opens, open this link on this computer:\n{url}",
        success_message="You can close this tab and go back to Proeftijd.",
        **request,
    )


def _by_pasting(flow: InstalledAppFlow, **request: str) -> None:
    flow.redirect_uri = _NOBODY_LISTENS
    link, _ = flow.authorization_url(**request)
    typer.echo(f"Open this link in a browser on any computer:\n{link}")
    typer.echo("It ends on a page that cannot be reached. That is as it should be.")
    query = ask("Paste that page's address", _query)
    # oauthlib reads only an https address. It does not visit it.
    flow.fetch_token(authorization_response=f"https://127.0.0.1/?{query}", timeout=30)


def _query(address: str) -> str:
    query = urlsplit(address).query
    if not any(part.startswith(("code=", "error=")) for part in query.split("&")):
        raise ValueError(f"Copy all of the address bar. It starts with {_NOBODY_LISTENS}")
    return query
