"""`proeftijd health`: for a host's health check. It reads the database, so it needs no open port."""

from pathlib import Path

from bot.flows.team.alarms import troubles
from core.catalogue import Texts
from proeftijd.data.installation import opened


def report_health(folder: Path) -> int:
    status = 0
    with opened(folder) as mailboxes:
        for mailbox, database in mailboxes:
            with database.read() as tx:
                wrong = [Texts("en")(f"alarm.{alarm}") for alarm in troubles(tx, mailbox.settings)]
            print(f"{mailbox.address}: {' '.join(wrong) or 'All is well.'}")
            status |= bool(wrong)
    if status:
        print("Is Proeftijd running? If so, `proeftijd doctor` looks for the cause.")
    return status
