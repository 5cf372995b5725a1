from datetime import UTC, datetime
from enum import StrEnum

from sqlalchemy import Index, UniqueConstraint
from sqlmodel import Field, SQLModel

from core.ladder import Cause, Fate, Mode, Phase
from storage.tables.columns import Row, choice, json, prose


class Rung(Row, table=True):
    """Where an intent stands."""

    __table_args__ = (UniqueConstraint("mailbox", "intent"),)

    intent: str
    phase: Phase = choice(Phase, default=Phase.SHADOW)
    epoch: int = 0  # The id of the change from which evidence counts.
    since: datetime
    author: str | None = None
    drafts_in_send: int = 0
    lessons_tested_at: datetime  # What the bot learnt after this has no evidence behind it yet.
    needs_review: bool = False  # Its evidence changed since the ladder last looked.


class Change(Row, table=True):
    """Something that an admin can roll back. The phase columns are set for a phase change only."""

    task_id: int = Field(foreign_key="task.id", index=True)
    made_at: datetime
    made_by: str
    rolled_back_at: datetime | None = None

    intent: str | None = Field(default=None, index=True)
    cause: Cause | None = choice(Cause, default=None)
    old_phase: Phase | None = choice(Phase, default=None)
    new_phase: Phase | None = choice(Phase, default=None)
    old_epoch: int | None = None
    old_since: datetime | None = None
    author: str | None = None


class Draft(Row, table=True):
    __table_args__ = (
        Index("draft_by_epoch", "mailbox", "intent", "epoch", "id"),
        Index("draft_by_fate", "mailbox", "fate"),
    )

    mail_id: int = Field(foreign_key="mail.id", index=True)
    intent: str
    epoch: int
    mode: Mode = choice(Mode)
    made_at: datetime
    gmail_id: str | None = None  # The message id as we placed it; a person's edit replaces that message.

    facts_digest: str = ""
    facts_fresh: bool = False
    facts_confirmed_at: datetime = Field(default_factory=lambda: datetime.fromtimestamp(0, UTC))

    fate: Fate = choice(Fate, default=Fate.OPEN)
    distance: float | None = None
    faults: list[str] = json(list)
    rated: bool = False
    flagged: bool = False
    corrected: bool = False  # By the team ("Andere intent") or by the customer.
    bad_at: datetime | None = None


class DraftText(SQLModel, table=True):
    __tablename__ = "draft_text"

    draft_id: int = Field(primary_key=True, foreign_key="draft.id")
    text: str = prose()
    language: str = ""
    grounds: str = prose()
    facts: list[str] = json(list)
    sent: str = prose()
    feedback: str = prose()


class Rating(Row, table=True):
    """A person's latest rating is the one that counts; removing a reaction uncovers the one before."""

    __table_args__ = (UniqueConstraint("draft_id", "user", "source"),)

    draft_id: int = Field(foreign_key="draft.id")
    user: str
    source: str
    good: bool


class Slot(Row, table=True):
    """A meeting time that a draft offers."""

    draft_id: int = Field(foreign_key="draft.id", index=True)
    starts_at: datetime = Field(index=True)


class LessonKind(StrEnum):
    ADD_PHRASE = "add_phrase"
    REMOVE_PHRASE = "remove_phrase"
    CORRECTION = "correction"  # Teaches the built-in classifier only.
    EXAMPLE = "example"  # Approved as free of customer details, so the agent may see it.
    STYLE = "style"
    PASSAGE = "passage"


class Lesson(Row, table=True):
    """Something the team taught the bot. It is in force between `adopted_at` and `dropped_at`."""

    kind: LessonKind = choice(LessonKind)
    target: str
    text: str = prose()
    mail_id: int | None = Field(default=None, foreign_key="mail.id")
    adopted_at: datetime | None = None
    dropped_at: datetime | None = None
