from sqlmodel import col

from storage.repository import Repository
from storage.tables import AuditEntry


class Audit(Repository):
    def record(
        self,
        actor: str,
        event: str,
        *,
        task_id: int | None = None,
        mail_id: int | None = None,
        detail: str = "",
    ) -> None:
        """`detail` is a code or an id, never mail text or an address."""
        self._session.add(
            AuditEntry(
                mailbox=self._mailbox,
                at=self._now,
                actor=actor,
                event=event,
                task_id=task_id,
                mail_id=mail_id,
                detail=detail,
            )
        )

    def latest(self, limit: int) -> list[AuditEntry]:
        return self._all(self._rows(AuditEntry).order_by(col(AuditEntry.id).desc()).limit(limit))

    def of_task(self, task_id: int) -> list[AuditEntry]:
        return self._all(
            self._rows(AuditEntry).where(AuditEntry.task_id == task_id).order_by(col(AuditEntry.id))
        )
