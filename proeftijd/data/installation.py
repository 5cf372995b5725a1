"""All of an installation's mailboxes share one database, which belongs to the folder at the top."""

from pathlib import Path

from proeftijd.secrets import Secret, Secrets

SQLITE_FILE = "proeftijd.sqlite3"


def top_of(folder: Path) -> Path:
    folder = folder.resolve()
    return folder.parent.parent if folder.parent.name == "mailboxes" else folder


def existing_database_url(folder: Path) -> str:
    """In the wrong folder, a new and empty database would give a reassuring answer that is false."""
    secrets = Secrets(top_of(folder))
    if not (secrets.find(Secret.DATABASE_URL) or (secrets.folder / SQLITE_FILE).exists()):
        raise ValueError(f"there is no database in {secrets.folder}, and DATABASE_URL is not set")
    return secrets.database_url()
