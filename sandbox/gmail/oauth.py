"""Google's token endpoint, for the refresh grant and the authorization-code grant."""

import base64
import hashlib
import secrets
from collections.abc import Iterable

from sandbox.server import Json, Response

CLIENT = {"client_id": "sandbox.apps.example", "client_secret": "sandbox-client-secret"}
_SEVEN_DAYS = 604_799


class Tokens:
    def __init__(self) -> None:
        self.in_testing = False  # The Cloud project's publishing status.
        self._codes: dict[str, tuple[Json, Iterable[str]]] = {}
        self._grants: dict[str, frozenset[str]] = {}
        self._access: dict[str, tuple[str, frozenset[str]]] = {}

    def grant(self, scopes: Iterable[str]) -> dict[str, str]:
        refresh_token = f"1//{secrets.token_urlsafe()}"
        self._grants[refresh_token] = frozenset(
            scope if "://" in scope else f"https://www.googleapis.com/auth/{scope}" for scope in scopes
        )
        return {"type": "authorized_user", **CLIENT, "refresh_token": refresh_token}

    def revoke(self, refresh_token: str) -> None:
        self._grants.pop(refresh_token, None)

    def expire(self) -> None:
        self._access.clear()

    def scopes_of(self, access_token: str) -> frozenset[str] | None:
        refresh_token, scopes = self._access.get(access_token, ("", None))
        return scopes if refresh_token in self._grants else None

    def ever_granted(self) -> set[str]:
        return {scope for scopes in self._grants.values() for scope in scopes}

    def code_for(self, asked: Json, scopes: Iterable[str]) -> str:
        code = f"4/{secrets.token_urlsafe()}"
        self._codes[code] = (asked, scopes)
        return code

    def answer(self, form: Json) -> Response:
        if form.get("grant_type") not in ("refresh_token", "authorization_code"):
            return _refusal("unsupported_grant_type", "Invalid grant_type.")
        if any(form.get(name) != value for name, value in CLIENT.items()):
            return _refusal("invalid_client", "Unauthorized", 401)
        return self._refresh(form) if form["grant_type"] == "refresh_token" else self._exchange(form)

    def _exchange(self, form: Json) -> Response:
        if form.get("code") not in self._codes:
            return _refusal("invalid_grant", "Malformed auth code.")
        asked, scopes = self._codes.pop(form["code"])
        if form.get("redirect_uri") != asked["redirect_uri"]:
            return _refusal("redirect_uri_mismatch", "Bad Request")
        proof = hashlib.sha256(form.get("code_verifier", "").encode()).digest()
        if base64.urlsafe_b64encode(proof).decode().rstrip("=") != asked["code_challenge"]:
            return _refusal("invalid_grant", "Invalid code verifier.")
        refresh_token = self.grant(scopes)["refresh_token"]
        expiry = {"refresh_token_expires_in": _SEVEN_DAYS} if self.in_testing else {}
        access = self._access_to(refresh_token, self._grants[refresh_token])
        return Response.json(access | {"refresh_token": refresh_token} | expiry)

    def _refresh(self, form: Json) -> Response:
        granted = self._grants.get(form.get("refresh_token", ""))
        if granted is None:
            return _refusal("invalid_grant", "Token has been expired or revoked.")
        scopes = frozenset(form.get("scope", "").split()) or granted
        if not scopes <= granted:
            return _refusal("invalid_scope", "Bad Request")
        return Response.json(self._access_to(form["refresh_token"], scopes))

    def _access_to(self, refresh_token: str, scopes: frozenset[str]) -> Json:
        token = f"ya29.{secrets.token_urlsafe()}"
        self._access[token] = (refresh_token, scopes)
        return {
            "access_token": token,
            "expires_in": 3599,
            "scope": " ".join(sorted(scopes)),
            "token_type": "Bearer",
        }


def _refusal(error: str, description: str, status: int = 400) -> Response:
    return Response.json({"error": error, "error_description": description}, status)
