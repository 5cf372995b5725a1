from sqlmodel import col

from storage.repository import Repository
from storage.tables import Lesson, LessonKind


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

    def of_kind(self, kind: LessonKind) -> list[Lesson]:
        """Including proposals that were never adopted."""
        return self._all(self._rows(Lesson).where(Lesson.kind == kind).order_by(col(Lesson.id)))
