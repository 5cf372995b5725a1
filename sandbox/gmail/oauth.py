"""Google's token endpoint, for the refresh grant."""

import secrets

from sandbox.server import Json, Response

_CLIENT = {"client_id": "sandbox.apps.example", "client_secret": "sandbox-client-secret"}


class Tokens:
    def __init__(self) -> None:
        self._grants: dict[str, frozenset[str]] = {}
        self._access: dict[str, tuple[str, frozenset[str]]] = {}

    def grant(self, scopes: tuple[str, ...]) -> dict[str, str]:
        refresh_token = f"1//{secrets.token_urlsafe()}"
        self._grants[refresh_token] = frozenset(
            scope if "://" in scope else f"https://www.googleapis.com/auth/{scope}" for scope in scopes
        )
        return {"type": "authorized_user", **_CLIENT, "refresh_token": refresh_token}

    def revoke(self, refresh_token: str) -> None:
        self._grants.pop(refresh_token, None)

    def expire(self) -> None:
        self._access.clear()

    def scopes_of(self, access_token: str) -> frozenset[str] | None:
        refresh_token, scopes = self._access.get(access_token, ("", None))
        return scopes if refresh_token in self._grants else None

    def refresh(self, form: Json) -> Response:
        if form.get("grant_type") != "refresh_token":
            return _refusal("unsupported_grant_type", "Invalid grant_type.")
        if any(form.get(name) != value for name, value in _CLIENT.items()):
            return _refusal("invalid_client", "Unauthorized", 401)
        granted = self._grants.get(form.get("refresh_token", ""))
        if granted is None:
            return _refusal("invalid_grant", "Token has been expired or revoked.")
        scopes = frozenset(form.get("scope", "").split()) or granted
        if not scopes <= granted:
            return _refusal("invalid_scope", "Bad Request")
        token = f"ya29.{secrets.token_urlsafe()}"
        self._access[token] = (form["refresh_token"], scopes)
        return Response.json(
            {
                "access_token": token,
                "expires_in": 3599,
                "scope": " ".join(sorted(scopes)),
                "token_type": "Bearer",
            }
        )


def _refusal(error: str, description: str, status: int = 400) -> Response:
    return Response.json({"error": error, "error_description": description}, status)
