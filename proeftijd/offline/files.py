"""Going through files, with one result for each. One that cannot be read does not stop the rest."""

import json
import sys
import unicodedata
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from core.text import decode

Result = dict[str, Any]
_MAX_TEXT_BYTES = 1_000_000
_DOCUMENTS = (".doc", ".docx", ".odt", ".pages", ".pdf", ".rtf")


def report(
    files: Sequence[Path], examine: Callable[[Path], Result], show: Callable[[Result], str], as_json: bool
) -> int:
    """Returns the exit status: 1 if any file could not be read."""
    status = 0
    for file in files:
        try:
            result = {"file": str(file)} | examine(file)
        except (OSError, ValueError) as error:
            result = {"file": str(file), "error": cause_of(error, file)}
        status |= "error" in result
        if as_json:
            print(json.dumps(result))
        elif "error" in result:
            print(f"{file}: {result['error']}", file=sys.stderr)
        else:
            print(printable(show(result)))
    return status


def cause_of(error: OSError | ValueError, named: Path | None = None) -> str:
    """Leaves out the file that the caller has `named` already."""
    if isinstance(error, OSError) and error.strerror:
        is_news = error.filename not in (None, str(named))
        return f"{error.strerror}: {error.filename}" if is_news else error.strerror
    return str(error)


def read_text(file: Path) -> str:
    if file.suffix.lower() in _DOCUMENTS:  # Read as text, any of these would look harmless.
        raise ValueError(f"save {file.name} as plain text (.txt) first")
    if file.stat().st_size > _MAX_TEXT_BYTES:
        raise ValueError(f"{file.name} is over {_MAX_TEXT_BYTES:,} bytes, which no reply is")
    return decode(file.read_bytes())


def printable(text: str) -> str:
    """A mail must not be able to steer the terminal."""
    return "".join(c if c in "\n\t" or unicodedata.category(c) not in ("Cc", "Cs") else " " for c in text)
