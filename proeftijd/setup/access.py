"""The two kinds of access to a Google account, and whether a token gives just that."""

import json
from collections.abc import Callable
from dataclasses import dataclass

from pydantic import ValidationError

from core.settings.facts import SheetSource
from gmail import tokens
from gmail.api import Api
from gmail.client import GmailClient
from gmail.errors import Busy, GmailError, NoAnswer, TokenDead
from gmail.quota import Quota
from gmail.tokens import Token
from proeftijd.folder import Mailbox
from proeftijd.secrets import Secret
from proeftijd.setup.findings import Fault, Finding, Level
from storage.database import Database

_ENABLE = "Enable the Gmail API at https://console.cloud.google.com/apis/library/gmail.googleapis.com"


@dataclass(frozen=True)
class Access:
    mailbox: Mailbox
    part: str  # Its name in `proeftijd connect PART`.
    secret: Secret
    scopes: frozenset[str]
    require: Callable[[Token], None]  # What the process asks of the token when it starts.

    @property
    def mend(self) -> str:
        return f"Run `proeftijd connect {self.part}`, sign in as {self.mailbox.address} and tick every box."

    def open(self, stored: str) -> Api:
        """Raises `Fault` unless the token's real scopes and its account are right."""
        try:
            api = Api(
                Token.model_validate_json(stored),
                self.mailbox.address,
                self.mailbox.settings.gmail,
                self._vet,
            )
            api.vet()
        except ValidationError:
            raise Fault("This is not a Google token.", self.mend) from None
        except (ValueError, TokenDead) as error:
            raise Fault(str(error), self.mend) from None
        except (Busy, NoAnswer) as error:
            raise Fault(f"Google cannot be reached ({error}).", "Check the internet connection.") from None
        except GmailError as error:
            raise Fault(f"Gmail refuses ({error}).", _ENABLE) from None
        return api

    def expiry(self, stored: str) -> Finding | None:
        if not (day := json.loads(stored).get("expires_on")):
            return None
        return Finding(
            Level.WARNING,
            f"This access ends on {day}: Google gives an app in Testing only seven days.",
            "At https://console.cloud.google.com/auth/audience choose Make internal or Publish app. "
            f"Then run `proeftijd connect {self.part}`.",
        )

    def _vet(self, token: Token) -> None:
        self.require(token)
        if missing := self.scopes - {tokens.READ, tokens.WRITE} - token.real_scopes():
            raise ValueError(f"the settings need {' and '.join(sorted(missing))}, which the token lacks")


def reading(mailbox: Mailbox) -> Access:
    facts = mailbox.settings.facts
    needed = {
        tokens.READ: True,
        tokens.FREE_BUSY: bool(facts.meetings.calendars),
        tokens.SHEETS: any(isinstance(source, SheetSource) for source in (facts.orders, facts.invoices)),
    }
    scopes = frozenset(scope for scope, is_needed in needed.items() if is_needed)
    return Access(mailbox, "gmail", Secret.GMAIL_READ_TOKEN, scopes, tokens.require_read_only)


def vetted_client(mailbox: Mailbox, database: Database) -> GmailClient:
    """For a command. Unlike the service it does not wait out an outage, and it says how to mend a token."""
    api = reading(mailbox).open(mailbox.secrets.get(Secret.GMAIL_READ_TOKEN))
    return GmailClient(api, Quota(database, mailbox.settings.gmail), mailbox.settings.mailbox)


def writing(mailbox: Mailbox) -> Access:
    return Access(
        mailbox, "gateway", Secret.GMAIL_WRITE_TOKEN, frozenset({tokens.WRITE}), tokens.require_writing
    )
