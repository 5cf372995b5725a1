"""`proeftijd catch-up`: hands the unread mail to the bot, and shows how far it is."""

import time
from pathlib import Path

from rich.progress import Progress

from bot.flows.mail.catch_up import take_in_unread
from bot.flows.team.alarms import Alarm, troubles
from gmail.errors import GmailError
from proeftijd.data.installation import opened
from proeftijd.folder import Mailbox
from proeftijd.setup.access import vetted_client
from storage.database import Database


def catch_up(folder: Path, days: int) -> None:
    with opened(folder, may_create=True) as mailboxes:
        for mailbox, database in mailboxes:
            try:
                count = take_in_unread(vetted_client(mailbox, database), database, days)
            except GmailError as error:
                raise ValueError(f"{mailbox.address}: {error}") from None
            print(
                f"{mailbox.address}: unread mails of the last {days} days that still need a reply: {count}."
            )
        for mailbox, database in mailboxes:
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
