"""A CSV file or a workbook, read again when it changes."""

import os
import threading
import time
from datetime import UTC, datetime
from pathlib import Path
from typing import BinaryIO

from bot.facts.layouts import Layout
from bot.facts.sources.index import Index
from bot.facts.sources.records import LookupFailed, Records
from core.settings.facts import FileSource
from core.spreadsheets import Unreadable, read_table

Stamp = tuple[int, ...]

_ATTEMPTS = 3
# For how many seconds a file must have been left alone. A writer's buffer seldom ends where a line does.
_REST, _REST_IN_MID_LINE = 0.2, 2.0


def stamp(status: os.stat_result) -> Stamp:
    """Changes with the file, even if a copy keeps its time of modification."""
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


class File:
    def __init__(self, settings: FileSource, layout: Layout, folder: Path) -> None:
        names = (
            [settings.path] if settings.path else [Path(f"{layout.name}.{end}") for end in ("csv", "xlsx")]
        )
        self.name = names[0].name
        self._paths = [folder / name for name in names]
        self._settings = settings
        self._layout = layout.headed(settings.columns)
        self._lock = threading.Lock()
        self._loaded: tuple[Stamp, Index] | None = None

    def records_of(self, address: str, now: datetime) -> Records:
        try:
            with self._lock:
                for _ in range(_ATTEMPTS):
                    path = self._newest()
                    status = path.stat()
                    if index := self._index(path, status):
                        age = now - datetime.fromtimestamp(status.st_mtime, UTC)
                        return index.records_of(address, path.name, fresh=age <= self._settings.fresh_for)
        except FileNotFoundError as error:
            raise LookupFailed("no_file") from error
        except OSError as error:
            raise LookupFailed("file", error=error.strerror) from error
        raise LookupFailed("changing")

    def _newest(self) -> Path:
        """In any letter case. Whoever saves the CSV as a workbook leaves the old file behind."""
        first, names = self._paths[0], {path.name.lower() for path in self._paths}
        present = [path for path in self._paths if path.exists()] or [
            path for path in first.parent.iterdir() if path.name.lower() in names
        ]
        return max(present, key=os.path.getmtime, default=first)

    def _index(self, path: Path, status: os.stat_result) -> Index | None:
        """None if the file changed meanwhile: half an export could give half a tracking code."""
        version = stamp(status)
        if self._loaded and self._loaded[0] == version:
            return self._loaded[1]
        self._loaded = None
        try:
            with path.open("rb") as file:
                _let_rest(file, status)
                table = read_table(file, self._layout.columns, self._layout.required)
                index = Index(table, self._layout, self._settings.day_first)
        except Unreadable:
            if stamp(path.stat()) == version:
                raise
            return None
        if stamp(path.stat()) != version:
            return None
        self._loaded = version, index
        return index


def _let_rest(file: BinaryIO, status: os.stat_result) -> None:
    file.seek(max(0, status.st_size - 2))
    rest = _REST if b"\n" in file.read(2) else _REST_IN_MID_LINE
    if 0 <= (age := time.time() - status.st_mtime) < rest:
        time.sleep(rest - age)
