from datetime import datetime
from typing import Any

from sqlalchemy import Index
from sqlmodel import Field

from core.tasks import BOT, Action, State
from storage.tables.columns import Claimable, Row, choice, json


class Task(Claimable, table=True):
    """Its target is the mail's customer, or else `intent`; its text is that of the draft or the lesson."""

    __table_args__ = (
        Index("task_by_state", "mailbox", "state", "id"),
        Index("task_by_thread", "mailbox", "thread_id"),
        Index("task_to_follow_up", "mailbox", "needs_follow_up"),
    )

    action: Action = choice(Action)
    intent: str | None = None
    mail_id: int | None = Field(default=None, foreign_key="mail.id", index=True)
    thread_id: str | None = None
    draft_id: int | None = Field(default=None, foreign_key="draft.id", index=True)
    lesson_id: int | None = Field(default=None, foreign_key="lesson.id")
    input: dict[str, Any] = json(dict)
    requested_by: str = BOT

    state: State = choice(State, default=State.PREPARED)
    state_since: datetime = Field(default=None)
    reason: str | None = None  # A Refusal or an Ending.
    retries: int = 0
    approval_round: int = 0  # An approval is good for one round only.
    approved_by: str | None = None
    result_id: str | None = None  # Gmail's id for what was written; None while the outcome is unknown.
    needs_follow_up: bool = False  # It stopped short, and the bot has yet to see to the mail.

    @property
    def takes_label_off(self) -> bool:
        return self.action is Action.LABEL and self.input.get("off", False)

    @property
    def has_left(self) -> bool:
        """Gmail said that it sent this, even if the bot has not seen it since."""
        return self.action is Action.SEND and self.result_id is not None


class Attempt(Row, table=True):
    __table_args__ = (Index("attempt_by_time", "mailbox", "started_at"),)

    task_id: int = Field(foreign_key="task.id", index=True)
    started_at: datetime
    verdicts: dict[str, str] = json(dict)
    may_have_written: bool = False  # For a send, this is its reservation under the caps.
    result: str | None = None


class AuditEntry(Row, table=True):
    """Append-only: the database itself refuses to change or delete a row."""

    __tablename__ = "audit"

    at: datetime
    actor: str
    event: str
    task_id: int | None = Field(default=None, index=True)
    mail_id: int | None = None
    detail: str = ""
