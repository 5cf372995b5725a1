from sqlmodel import col

from storage.repository import Repository
from storage.tables import Change, Rung


class Ladder(Repository):
    def rung(self, intent: str) -> Rung:
        """An intent that has none yet stands at the bottom."""
        return self._stored(intent) or self._bottom(intent)

    def enrol(self, intent: str) -> Rung:
        return self._stored(intent) or self._add(self._bottom(intent))

    def rungs(self) -> list[Rung]:
        return self._all(self._rows(Rung).order_by(col(Rung.id)))

    def record(self, change: Change) -> Change:
        return self._add(change)

    def get_change(self, change_id: int | None) -> Change:
        return self._session.get_one(Change, change_id)

    def find_change(self, change_id: int) -> Change | None:
        return self._find(Change, change_id)

    def change_by(self, task_id: int) -> Change | None:
        return self._first(
            self._rows(Change).where(Change.task_id == task_id).order_by(col(Change.id).desc())
        )

    def latest_phase_change(self, intent: str) -> Change | None:
        return self._first(self._rows(Change).where(Change.intent == intent).order_by(col(Change.id).desc()))

    def _stored(self, intent: str) -> Rung | None:
        return self._first(self._rows(Rung).where(Rung.intent == intent))

    def _bottom(self, intent: str) -> Rung:
        return Rung(intent=intent, since=self._now, lessons_tested_at=self._now)
