"""Looking at our database without changing it: opening it as the service does would create and migrate it.

In plain SQL, because the schema may be older than our tables. Each function may raise `QueryFailed`.
"""

from collections.abc import Sequence
from typing import NamedTuple

from core.ladder import Phase
from storage.foreign import read_only_query

_TIMEOUT_SECONDS = 10


class Standing(NamedTuple):
    intent: str
    phase: Phase
    author: str | None


def is_set_up(url: str) -> bool:
    if url.startswith("sqlite"):
        return bool(_rows(url, "SELECT name FROM sqlite_master WHERE name = 'rung'"))
    return bool(_rows(url, "SELECT table_name FROM information_schema.tables WHERE table_name = 'rung'"))


def standings(url: str, mailbox: str) -> list[Standing]:
    query = "SELECT intent, phase, author FROM rung WHERE mailbox = :mailbox ORDER BY id"
    return [
        Standing(str(intent), Phase(str(phase)), str(author) if author else None)
        for intent, phase, author in _rows(url, query, mailbox=mailbox)
    ]


def _rows(url: str, query: str, **values: str) -> list[Sequence[object]]:
    return read_only_query(url, query, values, _TIMEOUT_SECONDS)[1:]
