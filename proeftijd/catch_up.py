"""`proeftijd catch-up`: hands the unread mail to the bot, and shows how far it is."""

import time
from pathlib import Path

from rich.progress import Progress

from bot.flows.mail.history import take_in_unread
from bot.flows.team.alarms import Alarm, troubles
from gmail.errors import GmailError
from proeftijd.folder import Mailbox, load_mailboxes
from proeftijd.processes.google import reading_client
from proeftijd.secrets import Secrets
from storage.database import Database, open_databases


def catch_up(folder: Path, days: int) -> None:
    mailboxes = load_mailboxes(folder)
    databases = open_databases(Secrets(folder).database_url(), [mailbox.address for mailbox in mailboxes])
    for mailbox, database in zip(mailboxes, databases, strict=True):
        try:
            count = take_in_unread(reading_client(mailbox, database), database, days)
        except GmailError as error:
            raise ValueError(f"{mailbox.address}: {error}") from None
        print(f"{mailbox.address}: {count} unread mails of the last {days} days still need a reply.")
    for mailbox, database in zip(mailboxes, databases, strict=True):
        _follow(mailbox, database)


def _follow(mailbox: Mailbox, database: Database) -> None:
    with Progress(transient=True) as progress:
        bar, total = progress.add_task(mailbox.address), 0
        while True:
            with database.read() as tx:
                left, stalled = (
                    tx.mails.history_in_hand(),
                    Alarm.INTAKE_STALLED in troubles(tx, mailbox.settings),
                )
            total = max(total, left)
            progress.update(bar, total=total, completed=total - left)
            if stalled or not left:
                break
            time.sleep(0.5)
    if left:
        print("The bot is not running. It sorts and drafts them as soon as you start `proeftijd run`.")
    elif total:
        print("Done. Slack shows what needs a person first, then the drafts. Nothing was sent.")
