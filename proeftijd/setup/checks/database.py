"""The database, looked at read-only: opening it as the service does would create and migrate it."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from core.ladder import Phase
from proeftijd.secrets import Secret, Secrets
from proeftijd.setup.findings import Fault, Finding, Level
from storage.foreign import QueryFailed, read_only_query

_TIMEOUT_SECONDS = 10


class Standing(NamedTuple):
    intent: str
    phase: Phase
    author: str | None


@dataclass(frozen=True)
class StoredData:
    folder: Path

    def check(self) -> Iterator[Finding]:
        url = self._url()
        if url and not url.startswith(("postgres", "sqlite")):
            raise Fault("DATABASE_URL is not PostgreSQL's", "Write postgresql://user:password@host/name.")
        if not Secrets(self.folder).find(Secret.DATABASE_URL) and not os.access(self.folder, os.W_OK):
            raise Fault(
                f"The database cannot be written in {self.folder}", "Run Proeftijd as the folder's owner."
            )
        try:
            is_made = self._is_made()
        except QueryFailed as error:
            mend = "Check DATABASE_URL and that the server runs; for a damaged file, restore a backup."
            raise Fault(f"Cannot open the database: {error}", mend) from None
        yield Finding(Level.OK, "The database can be read." if is_made else "The first start will set it up.")

    def rungs(self, address: str) -> list[Standing]:
        """Empty if the database cannot be read, which `check` reports."""
        try:
            query = "SELECT intent, phase, author FROM rung WHERE mailbox = :address ORDER BY id"
            rows = self._rows(query, address=address)
        except QueryFailed:
            return []
        return [
            Standing(str(intent), Phase(str(phase)), str(author) if author else None)
            for intent, phase, author in rows
        ]

    def _is_made(self) -> bool:
        if (self._url() or "").startswith("sqlite"):
            return bool(self._rows("SELECT name FROM sqlite_master WHERE name = 'rung'"))
        return bool(self._rows("SELECT table_name FROM information_schema.tables WHERE table_name = 'rung'"))

    def _rows(self, query: str, **values: str) -> list[Sequence[object]]:
        url = self._url()
        return list(read_only_query(url, query, values, _TIMEOUT_SECONDS))[1:] if url else []

    def _url(self) -> str | None:
        return Secrets(self.folder).existing_database_url()
