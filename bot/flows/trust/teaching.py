"""What the team teaches the bot. Each lesson is a task, and can be rolled back."""

from collections.abc import Sequence
from datetime import datetime

from bot.flows.tasks.local import approved, running
from core.lessons import Example, Lessons, Phrase
from core.tasks import BOT, Action, State
from storage.tables import Lesson, LessonKind, Task
from storage.transaction import Transaction

_PHRASES = (LessonKind.ADD_PHRASE, LessonKind.REMOVE_PHRASE)
_EXAMPLES = (LessonKind.CORRECTION, LessonKind.EXAMPLE)


def teach(tx: Transaction, lesson: Lesson, by: str) -> Task:
    task = approved(tx, _task(tx.lessons.add(lesson), by))
    adopt(tx, task)
    return task


def propose(tx: Transaction, lesson: Lesson, by: str = BOT) -> Task:
    """The lesson takes effect only once an admin has approved its text."""
    task = tx.tasks.prepare(_task(tx.lessons.add(lesson), by))
    tx.tasks.move(task, State.AWAITING_APPROVAL)
    return task


def adopt(tx: Transaction, task: Task) -> None:
    lesson = tx.lessons.get(task.lesson_id)
    with running(tx, task, verify=lambda: lesson.adopted_at is not None):
        lesson.adopted_at = tx.now


def forget(tx: Transaction, lesson: Lesson, by: str) -> None:
    task = approved(
        tx, Task(action=Action.FORGET, intent=lesson.target, lesson_id=lesson.id, requested_by=by)
    )
    with running(tx, task, verify=lambda: lesson.dropped_at is not None):
        lesson.dropped_at = tx.now


def in_force(adopted: Sequence[Lesson], at: datetime) -> list[Lesson]:
    return [
        lesson
        for lesson in adopted
        if lesson.adopted_at
        and lesson.adopted_at <= at
        and not (lesson.dropped_at and lesson.dropped_at <= at)
    ]


def for_sorting(adopted: Sequence[Lesson], at: datetime) -> Lessons:
    lessons = in_force(adopted, at)
    return Lessons(
        tuple(
            Phrase(one.target, one.text, one.kind is LessonKind.ADD_PHRASE)
            for one in lessons
            if one.kind in _PHRASES
        ),
        tuple(
            Example(one.text, one.target, one.kind is LessonKind.EXAMPLE)
            for one in lessons
            if one.kind in _EXAMPLES
        ),
    )


def _task(lesson: Lesson, by: str) -> Task:
    return Task(action=Action.TEACH, intent=lesson.target, lesson_id=lesson.id, requested_by=by)
