from collections.abc import Iterable
from datetime import datetime
from typing import Any

from sqlalchemy import delete, func, or_
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from core.ladder import Fate, Mode
from storage.repository import Repository
from storage.sightings import DRAFT
from storage.tables import Draft, DraftText, Mail, Rating, Sighting, Slot


class Drafts(Repository):
    def add(self, draft: Draft) -> Draft:
        return self._add(draft)

    def get(self, draft_id: int | None) -> Draft:
        return self._session.get_one(Draft, draft_id)

    def find(self, draft_id: int) -> Draft | None:
        return self._find(Draft, draft_id)

    def latest_for(self, mail_id: int) -> Draft | None:
        return self._first(select(Draft).where(Draft.mail_id == mail_id).order_by(col(Draft.id).desc()))

    def text(self, draft_id: int | None) -> DraftText:
        return self._session.get_one(DraftText, draft_id)

    def store_text(self, text: DraftText) -> None:
        self._session.merge(text)

    def open_made_before(self, moment: datetime) -> list[Draft]:
        return self._all(self._open().where(Draft.made_at <= moment))

    def open_in_gmail(self) -> list[Draft]:
        return self._all(self._open().where(col(Draft.gmail_id).is_not(None)))

    def open_but_vanished(self, before: datetime) -> list[Draft]:
        return self._all(self._vanished(before))

    def has_vanished(self, draft: Draft, before: datetime) -> bool:
        return bool(self._first(self._vanished(before).where(Draft.id == draft.id)))

    def _vanished(self, before: datetime) -> SelectOfScalar[Draft]:
        """Our draft is gone from its thread, and so is every draft that took its place."""
        seen = select(Sighting).where(Sighting.mailbox == self._mailbox, Sighting.label == DRAFT)
        ours = seen.where(Sighting.gmail_id == Draft.gmail_id)
        lately = or_(col(Sighting.gone_at).is_(None), col(Sighting.gone_at) >= before)
        still_there = seen.where(Sighting.thread_id == Mail.thread_id, lately)
        return self._open().join(Mail).where(ours.exists(), ~still_there.exists())

    def _open(self) -> SelectOfScalar[Draft]:
        return self._rows(Draft).where(Draft.fate == Fate.OPEN)

    def evidence(
        self, intent: str, epoch: int, mode: Mode
    ) -> list[tuple[datetime, Fate, float | None, bool, bool, bool, datetime | None]]:
        """In the order in which the drafts were made, and without the cost of whole rows."""
        columns = ("made_at", "fate", "distance", "rated", "flagged", "corrected", "bad_at")
        query = self._rows(Draft).where(Draft.intent == intent, Draft.epoch == epoch, Draft.mode == mode)
        narrow = query.with_only_columns(*(getattr(Draft, name) for name in columns)).order_by(col(Draft.id))
        self._session.flush()
        rows: Any = self._session.connection().execute(narrow).all()
        return list(rows)

    def any_bad_since(self, intent: str, since: datetime) -> bool:
        return bool(self._first(self._rows(Draft).where(Draft.intent == intent, col(Draft.bad_at) > since)))

    def worst(self, intent: str, epoch: int, limit: int) -> list[Draft]:
        query = self._rows(Draft).where(Draft.intent == intent, Draft.epoch == epoch, Draft.fate != Fate.OPEN)
        query = query.where(col(Draft.bad_at).is_not(None) | (col(Draft.distance) > 0))
        order = (col(Draft.bad_at).is_(None), func.coalesce(Draft.distance, 1).desc(), col(Draft.id))
        return self._all(query.order_by(*order).limit(limit))

    def sent_automatically(self, intent: str, epoch: int, since: datetime) -> list[Draft]:
        """Newest first."""
        query = self._rows(Draft).where(
            Draft.intent == intent, Draft.epoch == epoch, Draft.fate == Fate.AUTOMATIC, Draft.made_at >= since
        )
        return self._all(query.order_by(col(Draft.id).desc()))

    def ratings(self, draft_id: int) -> dict[str, bool]:
        """Whether each person who rated the draft found it good."""
        query = select(Rating).where(Rating.draft_id == draft_id).order_by(col(Rating.id))
        return {rating.user: rating.good for rating in self._all(query)}

    def rate(self, draft_id: int, user: str, source: str, good: bool) -> None:
        self.unrate(draft_id, user, source)
        self._add(Rating(draft_id=draft_id, user=user, source=source, good=good))

    def unrate(self, draft_id: int, user: str, source: str) -> None:
        self._session.exec(delete(Rating).filter_by(draft_id=draft_id, user=user, source=source))

    def offer_slots(self, draft_id: int, slots: Iterable[datetime]) -> None:
        self._session.exec(delete(Slot).filter_by(draft_id=draft_id))
        self._session.add_all(
            Slot(mailbox=self._mailbox, draft_id=draft_id, starts_at=slot) for slot in slots
        )

    def slots_of(self, draft_id: int) -> list[datetime]:
        return [slot.starts_at for slot in self._all(select(Slot).where(Slot.draft_id == draft_id))]

    def slots_offered_outside(self, thread_id: str, since: datetime) -> set[datetime]:
        """Coming meeting times that other customers were offered, or are about to be."""
        query = (
            self._rows(Slot)
            .join(Draft)
            .join(Mail)
            .where(Slot.starts_at > self._now, Mail.thread_id != thread_id, Draft.mode != Mode.SHADOW)
            .where(col(Draft.fate).not_in((Fate.WITHDRAWN, Fate.DISCARDED)), Draft.made_at >= since)
        )
        return {slot.starts_at for slot in self._all(query)}
