from datetime import datetime

from storage.repository import Repository
from storage.tables import Sighting

DRAFT = "DRAFT"


class Sightings(Repository):
    """What the read-only watcher saw happen to drafts and labels."""

    def saw(self, gmail_id: str, thread_id: str, label: str) -> None:
        if not self.find(gmail_id, label):
            self._add(Sighting(gmail_id=gmail_id, thread_id=thread_id, label=label))

    def saw_deleted(self, gmail_id: str) -> None:
        if draft := self.find(gmail_id, DRAFT):
            draft.gone_at = draft.gone_at or self._now

    def find(self, gmail_id: str, label: str) -> Sighting | None:
        return self._first(self._rows(Sighting).where(Sighting.gmail_id == gmail_id, Sighting.label == label))

    def drafts_since(self, thread_id: str, moment: datetime) -> list[str]:
        """The Gmail ids of the drafts that have stood in the thread at any time since."""
        seen = self._all(self._rows(Sighting).where(Sighting.thread_id == thread_id, Sighting.label == DRAFT))
        return [one.gmail_id for one in seen if one.gone_at is None or one.gone_at > moment]
