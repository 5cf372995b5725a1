"""What is worked out from mails, drafts and tasks. Triggers on those tables say when it is out of date."""

from datetime import date
from enum import StrEnum
from typing import Any

from sqlalchemy import Index
from sqlmodel import Field, SQLModel

from storage.tables.columns import choice, json


class Span(StrEnum):
    DAY = "day"
    MONTH = "month"


class TallyRow(SQLModel, table=True):
    """The sum of the entries of one day or month."""

    __tablename__ = "tally"

    mailbox: str = Field(primary_key=True)
    span: Span = choice(Span, primary_key=True)
    first_day: date = Field(primary_key=True)
    intent: str = Field(primary_key=True)
    counts: dict[str, int] = json(dict)
    histograms: bytes = b""


class TallyEntry(SQLModel, table=True):
    """What one mail added to the tallies, so that it can be taken out again when the mail changes."""

    __tablename__ = "tally_entry"
    __table_args__ = (Index("tally_entry_by_staleness", "mailbox", "stale", "mail_id"),)

    mail_id: int = Field(primary_key=True, sa_column_kwargs={"autoincrement": False})
    mailbox: str
    stale: bool
    day: date | None = None
    marks: list[Any] = json(list)


class EvidenceCount(SQLModel, table=True):
    """An intent's evidence as it was last counted. Every change to one of its drafts raises `revision`."""

    __tablename__ = "evidence_count"

    mailbox: str = Field(primary_key=True)
    intent: str = Field(primary_key=True)
    revision: int = 0
    counted_revision: int | None = None
    basis: str | None = None  # Whatever else the count depends on.
    evidence: str | None = None  # JSON.
