"""Connecting a process to one mailbox's Gmail."""

from collections.abc import Callable
from pathlib import Path

import structlog
from pydantic import ValidationError

from gmail.api import Api
from gmail.client import GmailClient
from gmail.errors import GmailError
from gmail.quota import Quota
from gmail.tokens import Token, require_read_only
from proeftijd.folder import Mailbox, load_mailboxes
from proeftijd.secrets import Secret, Secrets
from storage.database import Database

log = structlog.get_logger()


def connected_mailboxes(folder: Path, token: Secret) -> list[Mailbox]:
    """One that is still being set up does not hold up the rest. If none has the token, that is an error."""
    mailboxes = load_mailboxes(folder)
    waiting = [mailbox for mailbox in mailboxes if not mailbox.secrets.find(token)]
    if len(waiting) == len(mailboxes):
        raise mailboxes[0].secrets.missing(token)
    for mailbox in waiting:
        log.warning("mailbox.not_connected", mailbox=mailbox.address, lacks=mailbox.secrets.variable(token))
    return [mailbox for mailbox in mailboxes if mailbox not in waiting]


def load_token(secrets: Secrets, which: Secret) -> Token:
    try:
        return Token.model_validate_json(secrets.get(which))
    except ValidationError:
        raise ValueError(
            f"{secrets.variable(which)} is not a Google token; `proeftijd connect` makes one"
        ) from None


def open_api(mailbox: Mailbox, token: Token, vet: Callable[[Token], None]) -> Api:
    """A token with the wrong rights stops the start. An outage does not: the first call vets it then."""
    api = Api(token, mailbox.address, mailbox.settings.gmail, vet)
    try:
        api.vet()
    except GmailError as error:
        log.error("gmail.unavailable", mailbox=mailbox.address, exc_info=error)
    return api


def reading_client(mailbox: Mailbox, database: Database) -> GmailClient:
    token = load_token(mailbox.secrets, Secret.GMAIL_READ_TOKEN)
    api = open_api(mailbox, token, require_read_only)
    return GmailClient(api, Quota(database, mailbox.settings.gmail), mailbox.settings.mailbox)
