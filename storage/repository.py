from datetime import datetime
from typing import TypeVar

from sqlmodel import Session, select
from sqlmodel.sql.expression import SelectOfScalar

from storage.tables.columns import Row

R = TypeVar("R", bound=Row)


class Repository:
    """Queries on one subject, within one transaction and one mailbox.

    `get` raises if the row is absent, and `find` returns None.
    """

    def __init__(self, session: Session, mailbox: str, now: datetime) -> None:
        self._session = session
        self._mailbox = mailbox
        self._now = now

    def _rows(self, table: type[R]) -> SelectOfScalar[R]:
        return select(table).where(table.mailbox == self._mailbox)

    def _all(self, query: SelectOfScalar[R]) -> list[R]:
        return list(self._session.exec(query))

    def _first(self, query: SelectOfScalar[R]) -> R | None:
        return self._session.exec(query.limit(1)).first()

    def _find(self, table: type[R], row_id: int) -> R | None:
        row = self._session.get(table, row_id)
        return row if row and row.mailbox == self._mailbox else None

    def _add(self, row: R) -> R:
        row.mailbox = self._mailbox
        self._session.add(row)
        self._session.flush()
        return row
