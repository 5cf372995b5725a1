"""`proeftijd health`: for a host's health check. It reads the database, so it needs no open port."""

from pathlib import Path

from bot.flows.team.alarms import troubles
from core.catalogue import Texts
from proeftijd.folder import load_mailboxes
from proeftijd.secrets import Secrets
from storage.database import open_databases


def report_health(folder: Path) -> int:
    mailboxes, status = load_mailboxes(folder), 0
    databases = open_databases(Secrets(folder).database_url(), [mailbox.address for mailbox in mailboxes])
    for mailbox, database in zip(mailboxes, databases, strict=True):
        with database.read() as tx:
            wrong = [Texts("en")(f"alarm.{alarm}") for alarm in troubles(tx, mailbox.settings)]
        print(f"{mailbox.address}: {' '.join(wrong) or 'All is well.'}")
        status |= bool(wrong)
    return status
