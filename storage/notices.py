from collections.abc import Iterable
from datetime import date, datetime
from typing import Any

from sqlmodel import Session, col

from storage.outbox import Outbox
from storage.repository import Repository
from storage.tables import CardKind, Notice, Priority, Shift


class Notices(Repository):
    """Announcements, pages, and the shifts that decide who is paged."""

    def __init__(self, session: Session, mailbox: str, now: datetime, outbox: Outbox) -> None:
        super().__init__(session, mailbox, now)
        self._outbox = outbox

    def announce(
        self,
        kind: str,
        *,
        once: str | None = None,
        mail_id: int | None = None,
        change_id: int | None = None,
        **details: Any,
    ) -> Notice | None:
        """None if a notice with the key `once` was made before. `details` hold no mail text."""
        if once and self.find_once(once):
            return None
        notice = Notice(
            kind=kind, at=self._now, once=once, mail_id=mail_id, change_id=change_id, details=details
        )
        self._outbox.show(CardKind.NOTICE, self._add(notice).id, Priority.PERSON)
        return notice

    def find_once(self, once: str) -> Notice | None:
        return self._first(self._rows(Notice).where(Notice.once == once))

    def with_keys(self, keys: Iterable[str]) -> list[Notice]:
        return self._all(self._rows(Notice).where(col(Notice.once).in_(keys)))

    def get(self, notice_id: int) -> Notice:
        return self._session.get_one(Notice, notice_id)

    def find(self, notice_id: int) -> Notice | None:
        return self._find(Notice, notice_id)

    def about_change(self, change_id: int) -> list[Notice]:
        return self._all(self._rows(Notice).where(Notice.change_id == change_id))

    def to_escalate(self) -> list[Notice]:
        return self._all(self._rows(Notice).where(col(Notice.escalate_at) <= self._now))

    def add_shift(self, shift: Shift) -> None:
        self._add(shift)

    def shifts_from(self, day: date) -> list[Shift]:
        return self._all(self._rows(Shift).where(Shift.last_day >= day).order_by(col(Shift.id)))
