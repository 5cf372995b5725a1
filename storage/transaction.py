import threading
from dataclasses import dataclass, field
from datetime import datetime

from sqlmodel import Session

from storage.audit import Audit
from storage.drafts import Drafts
from storage.history import History
from storage.ladder import Ladder
from storage.lessons import LessonBook
from storage.mails import Mails
from storage.notices import Notices
from storage.outbox import Outbox
from storage.tables import Mailbox
from storage.tasks import Tasks


@dataclass(frozen=True)
class Bells:
    """Wake this process's idle workers at once. Other processes find the work on their next tick."""

    mails: threading.Semaphore = field(default_factory=lambda: threading.Semaphore(0))
    cards: threading.Semaphore = field(default_factory=lambda: threading.Semaphore(0))


class Transaction:
    """Rows that it hands out are live: a change to one is stored on commit."""

    def __init__(self, session: Session, mailbox: str, now: datetime) -> None:
        self.now = now
        self._scope = scope = (session, mailbox, now)
        self.audit = Audit(*scope)
        self.outbox = Outbox(*scope)
        self.notices = Notices(*scope, self.outbox)
        self.mails = Mails(*scope)
        self.history = History(*scope)
        self.drafts = Drafts(*scope)
        self.ladder = Ladder(*scope)
        self.lessons = LessonBook(*scope)
        self.tasks = Tasks(*scope, self.audit, self.outbox)

    @property
    def mailbox(self) -> Mailbox:
        session, address, _ = self._scope
        return session.get_one(Mailbox, address)

    def ring(self, bells: Bells) -> None:
        if self.mails.queued:
            bells.mails.release(self.mails.queued)
        if self.outbox.touched:
            bells.cards.release()
