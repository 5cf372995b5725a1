"""A CSV file or a workbook, read again when it changes."""

import os
import threading
from datetime import UTC, datetime
from pathlib import Path

from bot.facts.layouts import Layout
from bot.facts.sources.index import Index
from bot.facts.sources.records import LookupFailed, Records
from core.settings.facts import FileSource
from core.tables import MAX_BYTES, read_table

Stamp = tuple[int, ...]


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
        self._loaded: dict[Stamp, Index] = {}

    def records_of(self, address: str, now: datetime) -> Records:
        try:
            # Whoever saves the CSV as a workbook leaves the old file behind.
            present = [path for path in self._paths if path.exists()] or self._paths[:1]
            path = max(present, key=os.path.getmtime)
            status = path.stat()
            index = self._index(path, stamp(status))
        except FileNotFoundError as error:
            raise LookupFailed("no_file") from error
        except OSError as error:
            raise LookupFailed("file", error=error.strerror) from error
        age = now - datetime.fromtimestamp(status.st_mtime, UTC)
        return index.records_of(address, path.name, fresh=age <= self._settings.fresh_for)

    def _index(self, path: Path, version: Stamp) -> Index:
        with self._lock:
            if version not in self._loaded:
                self._loaded.clear()  # First, so that two versions are never in memory together.
                with path.open("rb") as file:
                    table = read_table(file.read(MAX_BYTES + 1), self._layout.columns, self._layout.required)
                self._loaded[version] = Index(table, self._layout, self._settings.day_first)
            return self._loaded[version]
