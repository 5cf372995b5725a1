"""Google's consent page for a desktop app, with a person behind it who answers at once."""

from urllib.parse import urlencode, urlsplit

from sandbox.gmail.oauth import CLIENT, Tokens
from sandbox.server import Json, Response


class Consent:
    """The person allows what is asked, unless `refuses`, and but for the scopes in `unticked`."""

    def __init__(self, tokens: Tokens) -> None:
        self.requests: list[Json] = []
        self.refuses = False
        self.unticked: set[str] = set()
        self._tokens = tokens

    def answer(self, asked: Json) -> Response:
        self.requests.append(asked)
        if objection := _objection(asked):
            return Response(400, objection.encode())
        scopes = set(asked["scope"].split()) - self.unticked
        if asked.get("include_granted_scopes") == "true":
            scopes |= self._tokens.ever_granted()
        if self.refuses or not scopes:
            outcome = {"error": "access_denied"}
        else:
            outcome = {"code": self._tokens.code_for(asked, scopes), "scope": " ".join(sorted(scopes))}
        query = urlencode({"state": asked.get("state", ""), **outcome})
        return Response(302, headers={"Location": f"{asked['redirect_uri']}?{query}"})


def _objection(asked: Json) -> str | None:
    """Stricter than Google, which also lets a client through without PKCE."""
    back = urlsplit(asked.get("redirect_uri", ""))
    if asked.get("client_id") != CLIENT["client_id"]:
        return "invalid_client"
    if back.scheme != "http" or back.hostname not in ("127.0.0.1", "::1", "localhost"):
        return "redirect_uri_mismatch"
    has_pkce = asked.get("code_challenge") and asked.get("code_challenge_method") == "S256"
    return (
        None
        if has_pkce and asked.get("scope") and asked.get("response_type") == "code"
        else "invalid_request"
    )
