"""A backup is an SQLite file, whichever database it came from. So restoring is moving."""

from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path

from core.tasks import BOT
from proeftijd.data.files import new_private_file
from proeftijd.data.installation import existing_database_url
from proeftijd.folder import top_of
from proeftijd.secrets import Secret, Secrets
from storage import copying


def back_up(folder: Path, file: Path) -> None:
    url = existing_database_url(folder)
    with new_private_file(file):
        counts = copying.back_up(url, file)
    print(f"Wrote {_size(counts)} to {file}. It holds mail, and `erase` does not reach it.")


def restore(folder: Path, backup: Path) -> None:
    """Sending starts out paused, since the backup knows of no demotion or pause that came after it."""
    secrets = Secrets(top_of(folder))
    url = secrets.find(Secret.DATABASE_URL)
    with nullcontext() if url or secrets.sqlite_file.exists() else new_private_file(secrets.sqlite_file):
        counts = copying.load(backup, url or secrets.sqlite_url, paused_by=BOT)
    print(f"Restored {_size(counts)}. Sending is paused.")
    print("Repeat the erasures and demotions made since the backup, then type `/proeftijd resume` in Slack.")


def move_to_postgresql(folder: Path, ask_url: Callable[[], str]) -> None:
    secrets = Secrets(top_of(folder))
    source = secrets.sqlite_file
    if not source.exists():
        raise ValueError(f"there is no {source} to move; to restore a backup, add --from FILE")
    known_url = secrets.find(Secret.DATABASE_URL)
    url = known_url or ask_url().strip()
    if not url.startswith("postgres"):
        raise ValueError("the URL must look like postgresql://user:password@host/name")
    counts = copying.load(source, url)
    if not known_url:
        secrets.store(Secret.DATABASE_URL, url)
    # A process that starts without the URL must not carry on from the old state.
    old = source.rename(secrets.moved_sqlite_file)
    print(f"Moved {_size(counts)} to PostgreSQL.")
    print("Keep DATABASE_URL set." if known_url else f"The URL is in {secrets.file(Secret.DATABASE_URL)}.")
    print(f"Delete {old} once all is well: it holds mail, and `erase` does not reach it.")


def _size(counts: copying.Counts) -> str:
    return f"{sum(counts.values()):,} rows ({counts['mail']:,} mails)"
