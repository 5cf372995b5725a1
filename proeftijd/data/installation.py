"""All of an installation's mailboxes share one database, which belongs to the folder at the top."""

from pathlib import Path

from proeftijd.folder import top_of
from proeftijd.secrets import Secrets


def existing_database_url(folder: Path) -> str:
    """In the wrong folder, a new and empty database would give a reassuring answer that is false."""
    if url := Secrets(top_of(folder)).existing_database_url():
        return url
    raise ValueError(f"there is no database in {top_of(folder)}, and DATABASE_URL is not set")
