"""Google tokens, and what they really permit."""

from google.auth.exceptions import RefreshError, TransportError
from google.auth.transport.requests import Request
from google.oauth2.credentials import Credentials
from google.oauth2.reauth import refresh_grant
from pydantic import BaseModel, SecretStr

from gmail.errors import Busy, GmailError, TokenDead

_PREFIX = "https://www.googleapis.com/auth/"
READ = _PREFIX + "gmail.readonly"
WRITE = _PREFIX + "gmail.modify"
FREE_BUSY = _PREFIX + "calendar.freebusy"
SHEETS = _PREFIX + "spreadsheets.readonly"
_HARMLESS = {READ, FREE_BUSY, SHEETS, "openid", _PREFIX + "userinfo.email", _PREFIX + "userinfo.profile"}


class Token(BaseModel):
    """Google's "authorized user" JSON."""

    client_id: str
    client_secret: SecretStr
    refresh_token: SecretStr
    token_uri: str = "https://oauth2.googleapis.com/token"

    def credentials(self) -> Credentials:
        return Credentials(  # type: ignore[no-untyped-call]
            None,
            refresh_token=self.refresh_token.get_secret_value(),
            token_uri=self.token_uri,
            client_id=self.client_id,
            client_secret=self.client_secret.get_secret_value(),
        )

    def real_scopes(self) -> set[str]:
        """Asked without naming any: a refresh that names scopes hides the rest of the grant."""
        try:
            _, _, _, grant, _ = refresh_grant(  # type: ignore[no-untyped-call]
                Request(),
                self.token_uri,
                self.refresh_token.get_secret_value(),
                self.client_id,
                self.client_secret.get_secret_value(),
            )
        except (RefreshError, TransportError) as error:
            raise token_error(error) from None
        return set(grant.get("scope", "").split())


def token_error(error: RefreshError | TransportError) -> GmailError:
    if isinstance(error, TransportError) or error.retryable:
        return Busy("Google's token service did not answer")
    return TokenDead(f"Google no longer accepts the token ({error.args[0]})")


def require_read_only(token: Token) -> None:
    scopes = token.real_scopes()
    if extra := scopes - _HARMLESS:
        raise ValueError(
            f"the bot's Gmail token must be read-only, but it also has {', '.join(sorted(extra))}"
        )
    if READ not in scopes:
        raise ValueError(f"the bot's Gmail token lacks {READ}")


def require_writing(token: Token) -> None:
    if not token.real_scopes() & {WRITE, "https://mail.google.com/"}:
        raise ValueError(f"the gateway's Gmail token lacks {WRITE}")
