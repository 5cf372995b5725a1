from collections.abc import Iterable
from typing import Any

from sqlalchemy import delete, func
from sqlalchemy.orm import aliased
from sqlmodel import col, select

from core.ladder import Fate, Mode
from storage.repository import Repository
from storage.tables import (
    Draft,
    DraftText,
    KnowledgeDocument,
    KnowledgePassage,
    LearningBookmark,
    Lesson,
    Mail,
    MailKind,
    MailText,
    RaisedHabit,
)


class LessonBook(Repository):
    def add(self, lesson: Lesson) -> Lesson:
        return self._add(lesson)

    def get(self, lesson_id: int | None) -> Lesson:
        return self._session.get_one(Lesson, lesson_id)

    def ever_adopted(self) -> list[Lesson]:
        """Oldest first, including those that were dropped since."""
        query = self._rows(Lesson).where(col(Lesson.adopted_at).is_not(None))
        return self._all(query.order_by(col(Lesson.adopted_at), col(Lesson.id)))

    def from_mail(self, mail_id: int) -> list[Lesson]:
        return self._all(self._rows(Lesson).where(Lesson.mail_id == mail_id))

    def publish(self, lesson: Lesson) -> None:
        """Make it a note in the knowledge base, in the same transaction as its approval."""
        self._session.add(KnowledgeDocument(**self._note(lesson), note=lesson.text))

    def unpublish(self, lesson: Lesson) -> None:
        for table in (KnowledgePassage, KnowledgeDocument):
            self._session.exec(delete(table).filter_by(**self._note(lesson)))

    def is_published(self, lesson: Lesson) -> bool:
        query = select(KnowledgeDocument).filter_by(**self._note(lesson))
        return self._session.exec(query).first() is not None

    def _note(self, lesson: Lesson) -> dict[str, Any]:
        return {"mailbox": self._mailbox, "source": f"Slack #{lesson.id}"}

    def latest_sent(self, limit: int) -> list[int]:
        query = select(Mail.id).where(Mail.mailbox == self._mailbox, Mail.kind == MailKind.SENT)
        return list(self._session.exec(query.order_by(col(Mail.id).desc()).limit(limit)))

    def edited_drafts(self, limit: int) -> list[tuple[Draft, DraftText, MailText]]:
        """Newest first: those that a person had in Gmail, changed and sent, under the right intent."""
        query = (
            select(Draft, DraftText, MailText)
            .join(DraftText)
            .join(MailText, col(MailText.mail_id) == Draft.mail_id)
            .where(Draft.mailbox == self._mailbox, Draft.fate == Fate.ANSWERED, Draft.mode != Mode.SHADOW)
            .where(col(Draft.distance) > 0, ~col(Draft.corrected), DraftText.sent != "")
        )
        return list(self._session.exec(query.order_by(col(Draft.id).desc()).limit(limit)))

    def answered_by_hand(self, handovers: Iterable[str], limit: int) -> list[tuple[Mail, MailText, MailText]]:
        """Newest first: mails handed over for one of these reasons, each with the reply that closed it."""
        sent, sent_text, reply = aliased(Mail), aliased(MailText), aliased(MailText)
        first_reply = (
            select(func.min(sent.id))
            .join(sent_text, col(sent_text.mail_id) == sent.id)
            .where(sent.mailbox == self._mailbox, sent.thread_id == Mail.thread_id, sent.id > Mail.id)
            .where(sent.kind == MailKind.SENT, sent_text.address == MailText.address)
            .correlate(Mail, MailText)
        )
        query = (
            select(Mail, MailText, reply)
            .join(MailText, col(MailText.mail_id) == Mail.id)
            .join(reply, col(reply.mail_id) == first_reply.scalar_subquery())
            .where(Mail.mailbox == self._mailbox, col(Mail.handover).in_(handovers), MailText.body != "")
            .where(col(Mail.closed_at).is_not(None), col(Mail.closed_by).is_(None))
            .where(~col(Mail.answered_automatically))
        )
        return list(self._session.exec(query.order_by(col(Mail.id).desc()).limit(limit)))

    def raised_habits(self) -> list[frozenset[str]]:
        return [frozenset(habit.marks) for habit in self._all(self._rows(RaisedHabit))]

    def raise_habit(self, marks: Iterable[str]) -> None:
        self._add(RaisedHabit(marks=sorted(marks)))

    def bookmark(self) -> str:
        """How far the team's replies have been studied."""
        found = self._session.get(LearningBookmark, self._mailbox)
        return found.position if found else ""

    def move_bookmark(self, position: str) -> None:
        self._session.merge(LearningBookmark(mailbox=self._mailbox, position=position))
