"""Follows Gmail's history, and stores what is new together with the cursor."""

from datetime import datetime, timedelta

import structlog

from gmail.api import Json
from gmail.client import GmailClient
from gmail.errors import NotFound, TokenDead
from storage.database import Database
from storage.sightings import DRAFT
from storage.transaction import Transaction

log = structlog.get_logger()

# A mail can turn up well after the time that Gmail stamps on it. Known ids cost nothing.
_RESYNC_OVERLAP = timedelta(days=1)


class Watcher:
    def __init__(self, gmail: GmailClient, database: Database) -> None:
        self._gmail = gmail
        self._database = database

    def poll(self) -> None:
        try:
            self._poll()
        except TokenDead:
            with self._database.write() as tx:
                tx.mailbox.read_token_dead = True
            raise

    def _poll(self) -> None:
        with self._database.read() as tx:
            cursor, started_at, polled_at = tx.mailbox.cursor, tx.mailbox.started_at, tx.mailbox.polled_at
        if not (cursor and started_at and polled_at):
            self._store(None, self._gmail.profile()["historyId"], [])
            return
        try:
            pages = list(self._gmail.pages("history.list", startHistoryId=cursor))
        except NotFound:
            self._resync(cursor, since=max(started_at, polled_at - _RESYNC_OVERLAP))
            return
        self._store(
            cursor, pages[-1]["historyId"], [record for page in pages for record in page.get("history", [])]
        )

    def _resync(self, expired: str, since: datetime) -> None:
        # The cursor comes first, so that what arrives while listing is in the next poll.
        cursor = self._gmail.profile()["historyId"]
        found = self._gmail.search(f"after:{int(since.timestamp()) - 1}")
        newest_first = [{"message": {"id": gmail_id, "threadId": thread_id}} for gmail_id, thread_id in found]
        self._store(expired, cursor, [{"messagesAdded": newest_first[::-1]}])
        log.warning("gmail.resynced", messages=len(newest_first))

    def _store(self, old_cursor: str | None, cursor: str, records: list[Json]) -> None:
        with self._database.write() as tx:
            mailbox = tx.mailbox
            if mailbox.cursor != old_cursor:  # Another bot was first.
                return
            tx.mails.enqueue([pair for record in records for pair in _take_in(tx, record)])
            mailbox.cursor, mailbox.polled_at = str(cursor), tx.now
            mailbox.read_token_dead = False
            mailbox.started_at = mailbox.started_at or tx.now


def _take_in(tx: Transaction, record: Json) -> list[tuple[str, str]]:
    """Note what happened to drafts and labels, and return the messages that need reading."""
    to_read = []
    for added in record.get("messagesAdded", []):
        message = added["message"]
        if DRAFT in message.get("labelIds", ()):
            tx.sightings.saw(message["id"], message["threadId"], DRAFT)
        else:
            to_read.append((message["id"], message["threadId"]))
    for labelled in record.get("labelsAdded", []):
        message = labelled["message"]
        for label in labelled.get("labelIds", ()):
            if label == "INBOX":  # Perhaps rescued from spam.
                to_read.append((message["id"], message["threadId"]))
            elif label.startswith("Label_"):
                tx.sightings.saw(message["id"], message["threadId"], label)
    for deleted in record.get("messagesDeleted", []):
        tx.sightings.saw_deleted(deleted["message"]["id"])
    return to_read
