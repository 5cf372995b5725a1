"""What the team teaches the bot. Each lesson is a task, and can be rolled back."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from bot.flows.tasks.local import running
from bot.flows.tasks.making import approved
from core.lessons import Example, Lessons, Phrase
from core.tasks import BOT, WAITING, Action, Ending, State
from storage.tables import CardKind, Lesson, LessonKind, Task
from storage.transaction import Transaction

_PHRASES = (LessonKind.ADD_PHRASE, LessonKind.REMOVE_PHRASE)
EXAMPLES = (LessonKind.CORRECTION, LessonKind.EXAMPLE)
_STYLE_EXAMPLES = 5
_ASK_PREFIX = "ask:"  # Of the topics for the team's questions. No intent's name can hold a colon.


def teach(tx: Transaction, lesson: Lesson, by: str) -> Task:
    task = approved(tx, _task(tx.lessons.add(lesson), by))
    adopt(tx, task)
    return task


def propose(tx: Transaction, lesson: Lesson, by: str = BOT) -> Task:
    """The lesson takes effect only once an admin has approved its text."""
    task = tx.tasks.prepare(_task(tx.lessons.add(lesson), by))
    tx.tasks.move(task, State.AWAITING_APPROVAL)
    return task


def withdraw_proposals(tx: Transaction, lessons: Iterable[Lesson]) -> None:
    for task in tx.tasks.of_lessons([lesson.id for lesson in lessons]):
        if task.state in WAITING:
            tx.tasks.move(task, State.CANCELLED, reason=Ending.LAPSED)
        tx.outbox.refresh(CardKind.TASK, task.id)


def adopt(tx: Transaction, task: Task) -> None:
    lesson = tx.lessons.get(task.lesson_id)
    is_passage = lesson.kind is LessonKind.PASSAGE
    with running(
        tx,
        task,
        verify=lambda: lesson.adopted_at is not None and tx.lessons.is_published(lesson) == is_passage,
    ):
        lesson.adopted_at = tx.now
        if is_passage:
            tx.lessons.publish(lesson)


def forget(tx: Transaction, lesson: Lesson, by: str) -> None:
    task = approved(
        tx, Task(action=Action.FORGET, intent=lesson.target, lesson_id=lesson.id, requested_by=by)
    )
    with running(
        tx, task, verify=lambda: lesson.dropped_at is not None and not tx.lessons.is_published(lesson)
    ):
        lesson.dropped_at = tx.now
        tx.lessons.unpublish(lesson)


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
        _phrases([one for one in lessons if not one.target.startswith(_ASK_PREFIX)]),
        tuple(
            Example(one.text, one.target, one.kind is LessonKind.EXAMPLE)
            for one in lessons
            if one.kind in EXAMPLES
        ),
    )


def for_drafting(adopted: Sequence[Lesson], at: datetime, intent: str) -> list[str]:
    styles = [
        one.text for one in in_force(adopted, at) if (one.kind, one.target) == (LessonKind.STYLE, intent)
    ]
    return styles[-_STYLE_EXAMPLES:]


def for_asking(adopted: Sequence[Lesson], at: datetime) -> tuple[Phrase, ...]:
    """These sort no mail, so they leave the evidence of an intent in Send as it is."""
    return _phrases([one for one in in_force(adopted, at) if one.target.startswith(_ASK_PREFIX)])


def _phrases(lessons: Sequence[Lesson]) -> tuple[Phrase, ...]:
    return tuple(
        Phrase(one.target, one.text, one.kind is LessonKind.ADD_PHRASE)
        for one in lessons
        if one.kind in _PHRASES
    )


def _task(lesson: Lesson, by: str) -> Task:
    return Task(action=Action.TEACH, intent=lesson.target, lesson_id=lesson.id, requested_by=by)
