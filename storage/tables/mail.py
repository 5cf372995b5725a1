from datetime import date, datetime
from enum import StrEnum

from sqlalchemy import Index, UniqueConstraint
from sqlmodel import Field, SQLModel

from storage.tables.columns import Claimable, Row, choice, prose


class Mailbox(SQLModel, table=True):
    """Also the lock: every writing transaction holds this row."""

    address: str = Field(primary_key=True)
    started_at: datetime | None = None
    cursor: str | None = None
    polled_at: datetime | None = None
    gateway_seen_at: datetime | None = None
    paused_by: str | None = None
    read_token_dead: bool = False
    write_token_dead: bool = False
    tokens_day: date | None = None
    tokens_spent: int = 0  # By the model, on that day.


class Turn(SQLModel, table=True):
    """When a periodic job may next run, in whichever bot gets there first."""

    mailbox: str = Field(primary_key=True)
    job: str = Field(primary_key=True)
    next_at: datetime


class Quota(SQLModel, table=True):
    mailbox: str = Field(primary_key=True)
    spent_until: float = 0  # Epoch seconds at which all booked Gmail units are paid off.


class Stage(StrEnum):
    READ = "read"
    SORT = "sort"
    OPEN = "open"
    DONE = "done"


class MailKind(StrEnum):
    UNKNOWN = "unknown"
    CUSTOMER = "customer"
    MACHINE = "machine"
    SENT = "sent"
    SPAM = "spam"
    SKIPPED = "skipped"  # A draft, our own mail, one from before the first start, or one that was deleted.


class Mail(Claimable, table=True):
    __table_args__ = (
        UniqueConstraint("mailbox", "gmail_id"),
        Index("mail_by_thread", "mailbox", "thread_id"),
        Index("mail_by_stage", "mailbox", "stage", "from_history", "id"),
        Index("mail_by_time", "mailbox", "received_at"),
    )

    gmail_id: str
    thread_id: str
    received_at: datetime
    stage: Stage = choice(Stage, default=Stage.READ)
    attempts: int = 0
    kind: MailKind = choice(MailKind, default=MailKind.UNKNOWN)
    has_attachment: bool = False
    from_history: bool = False  # Taken in by `catch-up`. It waits for new mail, and is never sent.

    intent: str | None = None
    confidence: float | None = None
    reason: str | None = None
    decided_by: str | None = None
    tokens: int = 0

    handover: str | None = None  # Why it needs a person.
    handed_over_at: datetime | None = None
    claimed_by: str | None = None
    reminded_at: datetime | None = None
    braked: bool = False  # A person stepped in. Until it is closed, nothing in its thread leaves by itself.

    closed_at: datetime | None = None
    closed_by: str | None = None  # None if a reply was seen.
    answered_automatically: bool = False

    @property
    def is_unanswered(self) -> bool:
        return self.kind is MailKind.CUSTOMER and not self.closed_at


class MailText(SQLModel, table=True):
    __tablename__ = "mail_text"

    mail_id: int = Field(primary_key=True, foreign_key="mail.id")
    address: str = prose()
    name: str = prose()
    subject: str = prose()
    new_text: str = prose()
    body: str = prose()
    anchor: str = prose()
    detail: str = prose()  # What goes with the reason: the phrase that matched, or the error.


class Sighting(Row, table=True):
    """A draft or a label that the watcher saw in Gmail's history."""

    __table_args__ = (
        UniqueConstraint("mailbox", "gmail_id", "label"),
        Index("sighting_by_thread", "mailbox", "thread_id"),
    )

    gmail_id: str
    thread_id: str
    label: str
    gone_at: datetime | None = None


class Contact(Row, table=True):
    """An address that the team wrote to, or a domain that it wrote or linked to."""

    __table_args__ = (UniqueConstraint("mailbox", "name"),)

    name: str = prose()
