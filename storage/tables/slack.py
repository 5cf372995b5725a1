from datetime import date, datetime
from enum import IntEnum, StrEnum
from typing import Any

from sqlalchemy import Index, UniqueConstraint
from sqlmodel import Field

from storage.tables.columns import Claimable, Row, choice, json


class CardKind(StrEnum):
    MAIL = "mail"
    TASK = "task"
    NOTICE = "notice"
    DIGEST = "digest"


class Priority(IntEnum):
    PAGE = 0
    SEND = 1
    PERSON = 2
    DRAFT = 3
    HISTORY = 4  # Kept back until all old mail is sorted, so that what is urgent among it comes first.
    UPKEEP = 5  # Only takes text off an old card. If Slack has dropped that card, it stays gone.


class Card(Claimable, table=True):
    """A Slack message that should exist. It is stale while `due_at` is set, and is rendered at delivery."""

    __table_args__ = (
        UniqueConstraint("mailbox", "kind", "subject_id", "recipient"),
        Index("card_by_due", "mailbox", "due_at"),
        Index("card_by_ts", "mailbox", "ts"),
    )

    kind: CardKind = choice(CardKind)
    subject_id: int
    recipient: str = ""  # A user, for a DM; else the review channel.
    priority: int
    version: int = 0
    failures: int = 0
    digest_id: int | None = Field(default=None, foreign_key="digest.id", index=True)

    channel: str | None = None
    ts: str | None = None
    posting_since: datetime | None = None  # Set while a post's outcome is unknown.
    shown: str | None = None  # A digest of what Slack shows.


class Digest(Row, table=True):
    """One message that stands in for the cards of a burst."""


class Notice(Row, table=True):
    """An announcement or, with `paged`, a page."""

    __table_args__ = (
        UniqueConstraint("mailbox", "once"),
        Index("notice_to_escalate", "mailbox", "escalate_at"),
    )

    kind: str
    at: datetime
    once: str | None = None  # A second notice with the same key is not made.
    details: dict[str, Any] = json(dict)
    mail_id: int | None = Field(default=None, foreign_key="mail.id", index=True)
    change_id: int | None = Field(default=None, foreign_key="change.id", index=True)

    paged: str | None = None
    escalate_at: datetime | None = None
    acknowledged_by: str | None = None


class SlackEvent(Row, table=True):
    """An event that has been handled. Slack repeats one if it misses the acknowledgement."""

    __tablename__ = "slack_event"
    __table_args__ = (UniqueConstraint("mailbox", "event_id"),)

    event_id: str


class Shift(Row, table=True):
    """An exception to the rota, made in Slack. A later one goes before an earlier one."""

    user: str
    on_duty: bool
    first_day: date
    last_day: date
