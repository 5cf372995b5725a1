"""Takes a mail one stage further. What keeps failing goes to a person: no mail vanishes."""

from contextlib import suppress
from datetime import timedelta

import structlog

from bot.flows.desk import Desk
from bot.flows.mail.claimed import LeaseLost, storing
from bot.flows.mail.drafting import sort_and_draft
from bot.flows.mail.intake import read
from bot.flows.mail.routing import Handover, give_up
from core.settings.root import Settings
from gmail.errors import Busy, GmailError
from storage.claims import claim_mail
from storage.tables import Mail, Stage
from storage.transaction import Transaction

log = structlog.get_logger()

_THROTTLED_AT_MOST = timedelta(hours=1)
_POLL_LATE = timedelta(seconds=30)


def step(desk: Desk) -> bool:
    """False if no mail was due."""
    work = desk.settings.work
    claim = claim_mail(desk.database, timedelta(seconds=work.lease_seconds))
    if claim is None:
        return False
    with suppress(LeaseLost):
        if claim.attempts > work.max_attempts:  # Each worker that took it died.
            _fail(desk, claim, None)
            return True
        try:
            (read if claim.stage is Stage.READ else sort_and_draft)(desk, claim)
        except LeaseLost:
            raise
        except Exception as error:
            log.warning(
                "mail.failed", mail=claim.id, stage=claim.stage, attempt=claim.attempts, exc_info=error
            )
            _fail(desk, claim, error)
    return True


def _fail(desk: Desk, claim: Mail, error: Exception | None) -> None:
    work = desk.settings.work
    with storing(desk.database, claim) as (tx, mail):
        if _is_outage(tx, desk.settings, mail, error):
            mail.attempts = min(mail.attempts, work.max_attempts - 1)
        if mail.attempts >= work.max_attempts:
            give_up(tx, desk.settings, mail, Handover.KEPT_FAILING, _cause(error))
        else:
            mail.lease_until = None
            mail.due_at = tx.now + timedelta(seconds=work.retry_seconds * 2 ** (mail.attempts - 1))


def _is_outage(tx: Transaction, settings: Settings, mail: Mail, error: Exception | None) -> bool:
    """The fault is not this mail's. A message that is given up unread may be a colleague's reply."""
    if isinstance(error, Busy) and tx.now - mail.received_at < _THROTTLED_AT_MOST:
        return True
    poll_due = (tx.mailbox.polled_at or tx.now) + timedelta(seconds=settings.gmail.poll_seconds)
    return isinstance(error, GmailError) and tx.now - poll_due > _POLL_LATE


def _cause(error: Exception | None) -> str:
    """Only Gmail's errors are known to hold no mail text."""
    return str(error) if isinstance(error, GmailError) else type(error).__name__ if error else ""
