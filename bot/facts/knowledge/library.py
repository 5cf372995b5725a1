"""The knowledge folder and the approved notes, kept in step with the database's index."""

import hashlib
import os
import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict
from datetime import date
from pathlib import Path, PurePath

from bot.facts.knowledge.blocks import READERS, of_markdown
from bot.facts.knowledge.passages import passages_of
from bot.facts.knowledge.terms import VERSION, terms
from bot.facts.sources.file import Stamp, stamp
from bot.facts.values import Document, Passage
from core.catalogue import Texts
from core.settings.company import CompanySettings
from core.spreadsheets import Unreadable
from storage.knowledge import Knowledge
from storage.tables import KnowledgeDocument

MAX_BYTES = 20_000_000
_IN_HEADING = "0h"  # Before a term that stands in the heading, which makes it count twice.


class Library:
    def __init__(self, folder: Path, knowledge: Knowledge, company: CompanySettings) -> None:
        self._folder = folder
        self._knowledge = knowledge
        self._company = company
        self._lock = threading.Lock()
        self._seen: dict[str, tuple[Stamp, str]] = {}

    def search(self, wanted: Sequence[str], today: date, limit: int) -> list[Passage]:
        found = self._knowledge.search([*wanted, *(_IN_HEADING + term for term in wanted)], today, limit)
        return [
            Passage(
                source=each.source, title=each.title, heading=each.heading, text=each.text, until=each.until
            )
            for each in found
        ]

    def documents(self) -> list[Document]:
        stored = sorted(self._knowledge.documents(), key=lambda each: each.source)
        return [Document(source=each.source, passages=each.passages, problem=each.problem) for each in stored]

    def refresh(self) -> None:
        """Costs one look at each file, unless it has changed."""
        with self._lock:
            stored = {each.source: each for each in self._knowledge.documents()}
            files = dict(_files(self._folder))
            for source, document in stored.items():
                if document.note and document.version != VERSION:
                    self._index(
                        KnowledgeDocument(source=source, note=document.note, version=VERSION),
                        document.note.encode(),
                    )
                elif not document.note and source not in files:
                    self._knowledge.remove(source)
            for source, file_stamp in files.items():
                version = stored[source].version if source in stored else None
                if self._seen.get(source) != (file_stamp, version):
                    self._seen[source] = (file_stamp, self._read(source, version))

    def _read(self, source: str, stored_version: str | None) -> str:
        try:
            with (self._folder / source).open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        except OSError as error:
            self._store_problem(KnowledgeDocument(source=source), Unreadable("file", error=error.strerror))
            return ""
        version = f"{VERSION}:{hashlib.sha256(data).hexdigest()}"
        if version != stored_version:
            self._index(KnowledgeDocument(source=source, version=version), data)
        return version

    def _index(self, document: KnowledgeDocument, data: bytes) -> None:
        try:
            passages = self._passages(document, data)
        except Unreadable as problem:
            self._store_problem(document, problem)
        else:
            self._knowledge.store(
                document, [asdict(each) | {"terms": _index_terms(each)} for each in passages]
            )

    def _passages(self, document: KnowledgeDocument, data: bytes) -> list[Passage]:
        path = PurePath(document.source)
        read = of_markdown if document.note else READERS.get(path.suffix.lower())
        if not read:
            raise Unreadable("format")
        if len(data) > MAX_BYTES:
            raise Unreadable("too_large", megabytes=MAX_BYTES // 1_000_000)
        name = "" if document.note else path.stem
        try:
            passages = list(passages_of(read(data), document.source, name, self._company.time_zone))
        except RecursionError:
            raise Unreadable("nesting") from None
        if not passages:
            raise Unreadable("no_text")
        return passages

    def _store_problem(self, document: KnowledgeDocument, problem: Unreadable) -> None:
        document.problem = problem.explain(Texts(self._company.language))
        self._knowledge.store(document, [])


def _files(folder: Path | str, prefix: str = "") -> Iterator[tuple[str, Stamp]]:
    """Without hidden files, and those that an editor keeps while it has one open."""
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError:
        return
    for entry in entries:
        if entry.name.startswith((".", "~")) or not entry.name.isprintable():
            continue
        if entry.is_dir(follow_symlinks=False):
            yield from _files(entry.path, f"{prefix}{entry.name}/")
        elif entry.is_file():
            with suppress(FileNotFoundError):
                yield prefix + entry.name, stamp(entry.stat())


def _index_terms(passage: Passage) -> str:
    heading = terms(passage.heading or passage.title)
    every = (*terms(passage.title), *heading, *terms(passage.text), *(_IN_HEADING + term for term in heading))
    return " ".join(dict.fromkeys(every))
