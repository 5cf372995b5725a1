"""Where past mail comes from: an mbox, a folder, or the connected mailbox. Each is read as a stream."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path

from rich.progress import Progress

from gmail.client import GmailClient
from gmail.errors import NotFound
from proeftijd.replay.entry import Entry, Label, Place, entry_at

# The standard library splits at any line that starts with "From ", and not every export escapes those.
_SEPARATOR = re.compile(rb"(?:\xef\xbb\xbf)?From \S* +((?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? .{6,14}\d:\d\d.*)")
_LONGEST_LINE = 1 << 16
_ARCHIVES = (".zip", ".tgz", ".gz")


def from_files(source: Path, progress: Progress) -> list[Entry]:
    if source.suffix.lower() in _ARCHIVES and source.is_file():
        raise ValueError("unpack it first, and name the .mbox file that is in it")
    files = _mail_files(source) if source.is_dir() else [source]
    task = progress.add_task("Finding mails", total=sum(file.stat().st_size for file in files))
    entries = []
    for file in files:
        is_one_mail = file.suffix.lower() == ".eml"
        for entry in [entry_at(Place(file, 0, file.stat().st_size))] if is_one_mail else _split(file):
            entries.append(entry)
            progress.advance(task, entry.place.size)
    progress.remove_task(task)
    return entries


def from_gmail(gmail: GmailClient, since: datetime, spool: Path, progress: Progress) -> list[Entry]:
    """Each mail is fetched once, into `spool`."""
    pages = gmail.pages("messages.list", q=f"after:{int(since.timestamp())}")
    listed = [found for page in pages for found in page.get("messages", [])]
    entries = []
    for number, found in enumerate(progress.track(listed, description="Fetching mails")):
        with suppress(NotFound):
            message, file = gmail.message(found["id"]), spool / str(number)
            entry = entry_at(Place(file, 0, file.write_bytes(message.raw)))
            labels = tuple(label for label in Label if label.name in message.labels)
            entries.append(replace(entry, at=message.received_at, labels=labels, thread_id=found["threadId"]))
    return entries


def _mail_files(folder: Path) -> list[Path]:
    files = [
        file for file in folder.rglob("*") if file.suffix.lower() in (".eml", ".mbox") and file.is_file()
    ]
    if not files:
        raise ValueError("this folder holds no .eml or .mbox files")
    return sorted(files)


def _split(mbox: Path) -> Iterator[Entry]:
    start, position, date = None, 0, ""
    with mbox.open("rb") as file:
        for line in iter(partial(file.readline, _LONGEST_LINE), b""):
            if separator := _SEPARATOR.match(line):
                if start is not None:
                    yield entry_at(Place(mbox, start, position - start, in_mbox=True), date)
                start, date = position + len(line), separator[1].decode("ascii", "replace")
            elif start is None and line.strip():
                raise ValueError("this is not an mbox: it does not start with a line like `From sender date`")
            position += len(line)
    if start is not None:
        yield entry_at(Place(mbox, start, position - start, in_mbox=True), date)
