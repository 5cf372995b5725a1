from datetime import datetime

from sqlmodel import Session

from storage.asked import Asked
from storage.audit import Audit
from storage.bells import Work
from storage.drafts import Drafts
from storage.figures import Figures
from storage.ladder import Ladder
from storage.lessons import LessonBook
from storage.mails import Mails
from storage.notices import Notices
from storage.outbox import Outbox
from storage.privacy import Privacy
from storage.sightings import Sightings
from storage.tables import Mailbox
from storage.tasks import Tasks


class Transaction:
    """Rows that it hands out are live: a change to one is stored on commit."""

    def __init__(self, session: Session, mailbox: str, now: datetime) -> None:
        self.now = now
        self._scope = scope = (session, mailbox, now)
        self._mailbox: Mailbox | None = None
        self.audit = Audit(*scope)
        self.outbox = Outbox(*scope)
        self.notices = Notices(*scope, self.outbox)
        self.mails = Mails(*scope)
        self.sightings = Sightings(*scope)
        self.drafts = Drafts(*scope)
        self.ladder = Ladder(*scope)
        self.lessons = LessonBook(*scope)
        self.figures = Figures(*scope)
        self.asked = Asked(*scope)
        self.privacy = Privacy(*scope)
        self.tasks = Tasks(*scope, self.audit, self.outbox)

    @property
    def mailbox(self) -> Mailbox:
        # No `cached_property`: before Python 3.12 all threads share its lock, even during a query.
        session, address, _ = self._scope
        self._mailbox = self._mailbox or session.get_one(Mailbox, address)
        return self._mailbox

    def reread(self) -> None:
        """From here on, rows show what the database holds."""
        session = self._scope[0]
        session.flush()
        session.expire_all()

    def work_made(self) -> dict[Work, int]:
        """How many workers of each kind could start on what this transaction leaves."""
        for_cards = {Work.UPDATE if card.ts else Work.POST: 1 for card in self.outbox.made_stale}
        return for_cards | {Work.MAIL: self.mails.queued}
