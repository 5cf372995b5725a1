"""The life of a task. Every change of state goes through `Tasks.move`."""

from collections.abc import Collection
from datetime import datetime, timedelta

from sqlalchemy import func
from sqlmodel import Session, col, select

from core.tasks import BOT, GMAIL_ACTIONS, TRANSITIONS, UNDOABLE, Action, State
from storage.audit import Audit
from storage.leases import end_lease
from storage.outbox import Outbox
from storage.repository import Repository
from storage.tables import Attempt, CardKind, Change, MailText, Priority, Task


class IllegalTransition(Exception):
    """The task cannot go there from where it is. This is a fault in the caller."""


class Tasks(Repository):
    def __init__(self, session: Session, mailbox: str, now: datetime, audit: Audit, outbox: Outbox) -> None:
        super().__init__(session, mailbox, now)
        self._audit = audit
        self._outbox = outbox

    def prepare(self, task: Task) -> Task:
        task.state, task.state_since = State.PREPARED, self._now
        self._record(self._add(task), task.requested_by)
        return task

    def move(self, task: Task, state: State, *, by: str = BOT, reason: str | None = None) -> None:
        attempt = self.last_attempt(task.id) if task.state in (State.RUNNING, State.VERIFYING) else None
        takes_back = (
            attempt and attempt.may_have_written and state in (State.AWAITING_APPROVAL, State.CANCELLED)
        )
        if state not in TRANSITIONS[task.state] or takes_back:
            raise IllegalTransition(f"task {task.id} cannot go from {task.state} to {state}")
        if attempt:
            attempt.result = reason or state
        task.state, task.state_since, task.reason = state, self._now, reason
        task.needs_follow_up = task.action in GMAIL_ACTIONS and state in (State.FAILED, State.CANCELLED)
        self._enter(task)
        self._record(task, by)
        self._outbox.refresh(CardKind.TASK, task.id)
        if task.mail_id and task.action is not Action.LABEL:
            self._outbox.refresh(CardKind.MAIL, task.mail_id)

    def _enter(self, task: Task) -> None:
        if task.state is not State.RUNNING:
            end_lease(task)
        match task.state:
            case State.PREPARED:
                task.retries += 1
                task.approved_by = task.result_id = task.due_at = None
            case State.AWAITING_APPROVAL:
                task.approval_round += 1
                task.approved_by = None
                self._outbox.show(CardKind.TASK, task.id, Priority.PERSON)
            case State.APPROVED:
                task.due_at = self._now
            case State.RUNNING:
                self._add(Attempt(task_id=task.id, started_at=self._now))
            case State.COMPLETED if task.action in UNDOABLE - {Action.CHANGE_PHASE}:
                self._add(
                    Change(task_id=task.id, made_at=self._now, made_by=task.approved_by or task.requested_by)
                )

    def _record(self, task: Task, actor: str) -> None:
        event = f"{task.action}.{task.state}"
        self._audit.record(actor, event, task_id=task.id, mail_id=task.mail_id, detail=task.reason or "")

    def get(self, task_id: int) -> Task:
        return self._session.get_one(Task, task_id)

    def get_locked(self, task_id: int) -> Task:
        """As it is now, and closed to claims until the commit."""
        return self._session.get_one(Task, task_id, with_for_update=True, populate_existing=True)

    def find(self, task_id: int) -> Task | None:
        return self._find(Task, task_id)

    def in_state(
        self, states: Collection[State], action: Action | None = None, *, intent: str | None = None
    ) -> list[Task]:
        query = self._rows(Task).where(col(Task.state).in_(states))
        if action:
            query = query.where(Task.action == action)
        if intent:
            query = query.where(Task.intent == intent)
        return self._all(query.order_by(col(Task.id)))

    def in_thread(self, thread_id: str) -> list[Task]:
        return self._all(self._rows(Task).where(Task.thread_id == thread_id).order_by(col(Task.id)))

    def of_mail(self, mail_id: int) -> list[Task]:
        return self._all(select(Task).where(Task.mail_id == mail_id).order_by(col(Task.id)))

    def recent(self, states: Collection[State], limit: int) -> list[Task]:
        query = self._rows(Task).where(col(Task.state).in_(states))
        return self._all(query.order_by(col(Task.id).desc()).limit(limit))

    def of_draft(self, draft_id: int) -> list[Task]:
        return self._all(select(Task).where(Task.draft_id == draft_id).order_by(col(Task.id)))

    def of_lessons(self, lesson_ids: Collection[int]) -> list[Task]:
        return self._all(self._rows(Task).where(col(Task.lesson_id).in_(lesson_ids))) if lesson_ids else []

    def to_follow_up(self) -> list[Task]:
        return self._all(self._rows(Task).filter_by(needs_follow_up=True).order_by(col(Task.id)))

    def latest(self, action: Action, intent: str) -> Task | None:
        query = self._rows(Task).where(
            Task.action == action, Task.intent == intent, col(Task.thread_id).is_(None)
        )
        return self._first(query.order_by(col(Task.id).desc()))

    def attempts(self, task_id: int) -> list[Attempt]:
        return self._all(select(Attempt).where(Attempt.task_id == task_id).order_by(col(Attempt.id)))

    def last_attempt(self, task_id: int) -> Attempt:
        return self.attempts(task_id)[-1]

    def sends_begun(
        self, *, within: timedelta | None = None, address: str | None = None, thread_id: str | None = None
    ) -> int:
        """Sends that went out or may have: what the caps count."""
        query = select(func.count()).select_from(Attempt).join(Task)
        query = query.where(Task.action == Action.SEND, Attempt.may_have_written)
        if within:
            query = query.where(Attempt.mailbox == self._mailbox, Attempt.started_at > self._now - within)
        if thread_id:
            query = query.where(Task.mailbox == self._mailbox, Task.thread_id == thread_id)
        if address:
            query = query.join(MailText, col(MailText.mail_id) == Task.mail_id).where(
                MailText.address == address
            )
        return self._session.exec(query).one()
