"""The database, looked at read-only."""

import os
from collections.abc import Iterator

from proeftijd.secrets import Secret, Secrets
from proeftijd.setup.findings import Fault, Finding, Level
from storage import peeking
from storage.foreign import QueryFailed


def opens(secrets: Secrets) -> Iterator[Finding]:
    url = secrets.existing_database_url()
    if url and not url.startswith(("postgres", "sqlite")):
        raise Fault("DATABASE_URL is not PostgreSQL's", "Write postgresql://user:password@host/name.")
    if not secrets.find(Secret.DATABASE_URL) and not os.access(secrets.folder, os.W_OK):
        mend = "Set DATABASE_URL, or run Proeftijd as the folder's owner."
        raise Fault(f"The database cannot be written in {secrets.folder}", mend)
    try:
        is_set_up = url and peeking.is_set_up(url)
    except QueryFailed as error:
        mend = "Check DATABASE_URL and that the server runs; for a damaged file, restore a backup."
        raise Fault(f"Cannot open the database: {error}", mend) from None
    yield Finding(Level.OK, "The database can be read." if is_set_up else "The first start will set it up.")


def standings(secrets: Secrets, address: str) -> list[peeking.Standing]:
    """Empty if the database cannot be read, which `opens` reports."""
    try:
        url = secrets.existing_database_url()
        return peeking.standings(url, address) if url else []
    except (QueryFailed, ValueError):
        return []
