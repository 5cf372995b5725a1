"""What the bot remembers of the team's questions, and of its own proposals. No row holds mail text."""

from datetime import datetime

from sqlmodel import Field, SQLModel

from storage.tables.columns import Row, json, prose


class AskedTurn(Row, table=True):
    """Enough of a question to understand the next one: not its text, and not the answer."""

    __tablename__ = "asked_turn"

    at: datetime
    asker: str  # A digest of the channel and the person.
    thread: str
    topic: str
    keywords: str = prose()


class RaisedHabit(Row, table=True):
    """A habit that the bot has brought up. It outlives its lesson, which may be reworded or erased."""

    __tablename__ = "raised_habit"

    marks: list[str] = json(list)


class LearningBookmark(SQLModel, table=True):
    __tablename__ = "learning_bookmark"

    mailbox: str = Field(primary_key=True)
    position: str
