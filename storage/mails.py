from collections.abc import Iterable
from datetime import datetime
from itertools import islice

from sqlalchemy import func
from sqlmodel import col, select

from storage.leases import end_lease
from storage.repository import Repository
from storage.tables import Contact, Mail, MailKind, MailText, Stage

_CHUNK = 500


class Mails(Repository):
    queued = 0

    def enqueue(self, messages: Iterable[tuple[str, str]]) -> None:
        """Take in (message id, thread id) pairs, oldest first. Known ones stay as they are, spam aside."""
        pairs = iter(dict(messages).items())
        while chunk := dict(islice(pairs, _CHUNK)):
            for known in self._all(self._rows(Mail).where(col(Mail.gmail_id).in_(chunk))):
                del chunk[known.gmail_id]
                being_read = known.stage is Stage.READ and known.lease_until  # Perhaps still as spam.
                if known.kind is MailKind.SPAM or being_read:
                    self.advance(known, Stage.READ)
            self._session.add_all(
                Mail(
                    mailbox=self._mailbox,
                    gmail_id=id_,
                    thread_id=thread,
                    received_at=self._now,
                    due_at=self._now,
                )
                for id_, thread in chunk.items()
            )
            self.queued += len(chunk)

    def enqueue_history(self, gmail_id: str, thread_id: str) -> bool:
        """False if the bot has already seen to the mail, or to a later one in its thread."""
        known = {mail.gmail_id: mail for mail in self.in_thread(thread_id)}
        if any(mail.kind is not MailKind.SKIPPED and not mail.from_history for mail in known.values()):
            return False
        mail = known.get(gmail_id) or self._add(
            Mail(gmail_id=gmail_id, thread_id=thread_id, received_at=self._now)
        )
        if mail.from_history:
            return False
        mail.from_history = True
        self.advance(mail, Stage.READ)
        return True

    def history_in_hand(self) -> int:
        in_hand = col(Mail.stage).in_((Stage.READ, Stage.SORT))
        query = select(func.count()).where(Mail.mailbox == self._mailbox, in_hand, Mail.from_history)
        return self._session.exec(query).one()

    def latest_sorted_by(self, decider: str, limit: int, since: datetime) -> list[Mail]:
        query = self._rows(Mail).where(Mail.received_at >= since, Mail.decided_by == decider)
        return self._all(query.order_by(col(Mail.received_at).desc()).limit(limit))

    def advance(self, mail: Mail, stage: Stage) -> None:
        """Also ends the lease, so that a worker who still holds the mail stores nothing."""
        in_hand = stage in (Stage.READ, Stage.SORT)
        mail.stage, mail.attempts = stage, 0
        end_lease(mail)
        mail.due_at = self._now if in_hand else None
        self.queued += in_hand

    def get(self, mail_id: int | None) -> Mail:
        return self._session.get_one(Mail, mail_id)

    def get_locked(self, mail_id: int) -> Mail:
        """As it is now, and closed to claims until the commit."""
        return self._session.get_one(Mail, mail_id, with_for_update=True, populate_existing=True)

    def find(self, mail_id: int) -> Mail | None:
        return self._find(Mail, mail_id)

    def text(self, mail_id: int | None) -> MailText:
        """Empty for a mail that could not be read."""
        return self._session.get(MailText, mail_id) or MailText(mail_id=mail_id or 0)

    def store_text(self, text: MailText) -> None:
        self._session.merge(text)

    def in_thread(self, thread_id: str) -> list[Mail]:
        query = self._rows(Mail).where(Mail.thread_id == thread_id)
        return self._all(query.order_by(col(Mail.received_at), col(Mail.id)))

    def conversation_before(self, mail: Mail) -> list[tuple[Mail, MailText]]:
        """What customer and team wrote earlier in the thread, oldest first."""
        query = (
            select(Mail, MailText)
            .join(MailText)
            .where(Mail.mailbox == self._mailbox, Mail.thread_id == mail.thread_id, Mail.id < mail.id)
            .order_by(col(Mail.id))
        )
        return [row for row in self._session.exec(query) if row[0].kind in (MailKind.CUSTOMER, MailKind.SENT)]

    def open(self) -> list[Mail]:
        return self._all(self._rows(Mail).where(Mail.stage == Stage.OPEN).order_by(col(Mail.id)))

    def machine_mail_since(self, moment: datetime) -> list[Mail]:
        query = self._rows(Mail).where(Mail.received_at >= moment, Mail.kind == MailKind.MACHINE)
        return self._all(query.order_by(col(Mail.received_at)))

    def handed_over_before(self, moment: datetime) -> list[Mail]:
        """Those that are still open, and that nobody was reminded of."""
        query = self._rows(Mail).where(Mail.stage == Stage.OPEN, col(Mail.handed_over_at) <= moment)
        return self._all(query.where(col(Mail.reminded_at).is_(None)).order_by(col(Mail.id)))

    def has_unread_before(self, moment: datetime) -> bool:
        return bool(self._first(self._rows(Mail).where(Mail.stage == Stage.READ, Mail.received_at <= moment)))

    def known_contacts(self, names: Iterable[str]) -> set[str]:
        return {
            contact.name for contact in self._all(self._rows(Contact).where(col(Contact.name).in_(names)))
        }

    def add_contacts(self, names: set[str]) -> None:
        self._session.add_all(
            Contact(mailbox=self._mailbox, name=name) for name in names - self.known_contacts(names)
        )
