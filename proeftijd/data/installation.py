"""All of an installation's mailboxes share one database, which belongs to the folder at the top."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from proeftijd.folder import Mailbox, load_mailboxes, top_of
from proeftijd.secrets import Secrets
from storage.database import Database, open_databases


def existing_database_url(folder: Path) -> str:
    """In the wrong folder, a new and empty database would give a reassuring answer that is false."""
    if url := Secrets(top_of(folder)).existing_database_url():
        return url
    raise ValueError(
        f"there is no database in {top_of(folder)}, and DATABASE_URL is not set; has Proeftijd run from here?"
    )


@contextmanager
def opened(folder: Path, *, may_create: bool = False) -> Iterator[list[tuple[Mailbox, Database]]]:
    """Every mailbox with its view of the database, from any of their folders."""
    top = top_of(folder)
    mailboxes = load_mailboxes(top)
    url = Secrets(top).database_url() if may_create else existing_database_url(top)
    databases = open_databases(url, [mailbox.address for mailbox in mailboxes])
    with closing(databases[0]):
        yield list(zip(mailboxes, databases, strict=True))
