"""Takes a mail one stage further. What keeps failing goes to a person: no mail vanishes."""

from contextlib import suppress
from datetime import timedelta

import structlog

from bot.flows.desk import Desk
from bot.flows.mail.claimed import LeaseLost, storing
from bot.flows.mail.drafting import sort_and_draft
from bot.flows.mail.intake import read
from bot.flows.mail.routing import Handover, give_up
from gmail.errors import GmailError
from storage.claims import claim_mail
from storage.tables import Mail, Stage

log = structlog.get_logger()


def step(desk: Desk) -> bool:
    """False if no mail was due."""
    work = desk.settings.work
    claim = claim_mail(desk.database, timedelta(seconds=work.lease_seconds))
    if claim is None:
        return False
    with suppress(LeaseLost):
        if claim.attempts > work.max_attempts:  # Each worker that took it died.
            _fail(desk, claim, "")
            return True
        try:
            (read if claim.stage is Stage.READ else sort_and_draft)(desk, claim)
        except LeaseLost:
            raise
        except Exception as error:
            log.warning(
                "mail.failed", mail=claim.id, stage=claim.stage, attempt=claim.attempts, exc_info=error
            )
            _fail(desk, claim, str(error) if isinstance(error, GmailError) else type(error).__name__)
    return True


def _fail(desk: Desk, claim: Mail, error: str) -> None:
    work = desk.settings.work
    with storing(desk.database, claim) as (tx, mail):
        if mail.attempts >= work.max_attempts:
            give_up(tx, desk.settings, mail, Handover.KEPT_FAILING, error)
        else:
            mail.lease_until = None
            mail.due_at = tx.now + timedelta(seconds=work.retry_seconds * 2 ** (mail.attempts - 1))
