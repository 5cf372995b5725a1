from datetime import timedelta

from sqlalchemy import delete
from sqlmodel import col

from storage.repository import Repository
from storage.tables import AskedTurn

KEPT = timedelta(hours=12)
_TURNS = 5


class Asked(Repository):
    """The team's latest questions to the bot."""

    def add(self, *, asker: str, thread: str, topic: str, keywords: str) -> None:
        self._add(AskedTurn(at=self._now, asker=asker, thread=thread, topic=topic, keywords=keywords))

    def latest(self, **where: str) -> list[AskedTurn]:
        """Of one `asker` or one `thread`, oldest first."""
        query = self._rows(AskedTurn).filter_by(**where).where(AskedTurn.at > self._now - KEPT)
        return self._all(query.order_by(col(AskedTurn.id).desc()).limit(_TURNS))[::-1]

    def drop_expired(self) -> None:
        own = delete(AskedTurn).filter_by(mailbox=self._mailbox)
        self._session.exec(own.where(col(AskedTurn.at) <= self._now - KEPT))
