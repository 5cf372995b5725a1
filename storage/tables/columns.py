"""Column types that behave the same on SQLite and PostgreSQL."""

from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, Dialect, Enum, Text, TypeDecorator
from sqlmodel import Field, SQLModel


class Row(SQLModel):
    id: int = Field(default=None, primary_key=True)
    mailbox: str = ""  # Filled in by the transaction that adds the row.


class Claimable(Row):
    """Work that one worker at a time may hold; see `storage.claims`."""

    due_at: datetime | None = None
    lease_until: datetime | None = None


class _Prose(TypeDecorator[str]):
    """Text from outside. PostgreSQL stores no NUL, and neither database a lone surrogate."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and value.replace("\0", "").encode(errors="replace").decode()


def prose() -> Any:
    return Field(default="", sa_type=_Prose)


def json(factory: type[list[Any]] | type[dict[str, Any]]) -> Any:
    return Field(default_factory=factory, sa_type=JSON)


def choice(options: type[StrEnum], **field: Any) -> Any:
    """Stored as plain text, so that a new member needs no migration."""
    column: Any = Enum(
        options, native_enum=False, length=32, values_callable=lambda members: list(map(str, members))
    )
    return Field(sa_type=column, **field)
