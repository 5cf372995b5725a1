"""The queries behind the figures. None of them takes longer as old mail piles up."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any

from sqlalchemy import func
from sqlmodel import col, select

from core.ladder import Fate, Mode
from storage.repository import Repository
from storage.tables import Attempt, Draft, EvidenceCount, Mail, Rung, Span, Stage, TallyEntry, TallyRow, Task


@dataclass(frozen=True)
class Dossier:
    """All that the tallies know of one mail. It holds no text, so erasing changes no figure."""

    mail: Mail
    drafts: list[Draft] = field(default_factory=list)  # Oldest first.
    actions: set[str] = field(default_factory=set)  # Of its tasks.
    results: list[str | None] = field(default_factory=list)  # Of its tasks' attempts.


class Figures(Repository):
    def stale_entries(self, limit: int) -> list[TallyEntry]:
        query = select(TallyEntry).filter_by(mailbox=self._mailbox, stale=True)
        return list(self._session.exec(query.order_by(col(TallyEntry.mail_id)).limit(limit)))

    def dossiers(self, mail_ids: list[int]) -> dict[int, Dossier]:
        found = {mail.id: Dossier(mail) for mail in self._all(select(Mail).where(col(Mail.id).in_(mail_ids)))}
        for draft in self._all(select(Draft).where(col(Draft.mail_id).in_(mail_ids)).order_by(col(Draft.id))):
            found[draft.mail_id].drafts.append(draft)
        attempts = select(Task.mail_id, Task.action, Attempt.result).outerjoin(Attempt)
        for mail_id, action, result in self._session.exec(attempts.where(col(Task.mail_id).in_(mail_ids))):
            found[mail_id or 0].actions.add(action)
            found[mail_id or 0].results.append(result)
        return found

    def tally(self, span: Span, first_day: date, intent: str) -> TallyRow:
        key: dict[str, Any] = {
            "mailbox": self._mailbox,
            "span": span,
            "first_day": first_day,
            "intent": intent,
        }
        row = self._session.get(TallyRow, key) or TallyRow(**key)
        self._session.add(row)
        return row

    def tallies(
        self, span: Span, first: date, last: date
    ) -> Iterable[tuple[date, str, dict[str, int], bytes]]:
        """Oldest first, and without the cost of whole rows."""
        query = select(
            col(TallyRow.first_day), col(TallyRow.intent), col(TallyRow.counts), col(TallyRow.histograms)
        )
        query = query.filter_by(mailbox=self._mailbox, span=span)
        query = query.where(col(TallyRow.first_day).between(first, last))
        return self._session.exec(query.order_by(col(TallyRow.first_day), col(TallyRow.intent)))

    def first_day(self) -> date | None:
        query = select(func.min(TallyRow.first_day)).filter_by(mailbox=self._mailbox, span=Span.DAY)
        return self._session.exec(query).one()

    def latest_distances(self, intent: str, start: datetime, end: datetime, limit: int) -> list[float]:
        """Of drafts that stood in Gmail, for mail that came between these moments. Newest first."""
        query = select(Draft.distance).join(Mail).where(Mail.mailbox == self._mailbox)
        query = query.where(Mail.received_at >= start, Mail.received_at < end)
        query = query.where(
            Draft.intent == intent, Draft.mode != Mode.SHADOW, col(Draft.distance).is_not(None)
        )
        found = self._session.exec(query.order_by(col(Mail.received_at).desc()).limit(limit))
        return [distance or 0 for distance in found]

    def open_handovers(self, limit: int) -> tuple[list[Mail], int]:
        """The oldest ones, and how many there are."""
        query = self._rows(Mail).where(Mail.stage == Stage.OPEN, col(Mail.handover).is_not(None))
        total = self._session.exec(select(func.count()).select_from(query.subquery())).one()
        return self._all(query.order_by(col(Mail.id)).limit(limit)), total

    def evidence_count(self, intent: str) -> EvidenceCount:
        """As it is now, with this transaction's own changes to drafts."""
        self._session.flush()
        found = self._session.get(EvidenceCount, (self._mailbox, intent), populate_existing=True)
        return found or EvidenceCount(mailbox=self._mailbox, intent=intent)

    def store_evidence(self, intent: str, revision: int, basis: str, evidence: str) -> None:
        count = self.evidence_count(intent)
        count.counted_revision, count.basis, count.evidence = revision, basis, evidence
        self._session.add(count)

    def has_more_drafts_than(self, rung: Rung, number: int) -> bool:
        query = select(Draft.id).filter_by(mailbox=self._mailbox, intent=rung.intent, epoch=rung.epoch)
        return self._session.exec(query.offset(number).limit(1)).first() is not None

    def spot_checks(self, rung: Rung, limit: int) -> list[Draft]:
        """The latest judged drafts that were held back, or that a customer corrected. Oldest first."""
        query = self._rows(Draft).where(
            Draft.intent == rung.intent,
            Draft.epoch == rung.epoch,
            (col(Draft.mode) == Mode.HELD_BACK) | col(Draft.corrected),
            (col(Draft.fate) == Fate.ANSWERED) | col(Draft.bad_at).is_not(None),
        )
        return self._all(query.order_by(col(Draft.id).desc()).limit(limit))[::-1]
