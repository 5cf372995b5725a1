"""What is kept in memory of each past mail: enough to thread it, and to find its bytes again."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime
from email.parser import HeaderParser
from email.utils import parsedate_to_datetime
from enum import Enum, auto
from pathlib import Path
from sys import intern

from core.mail import Company, UnreadableMail
from gmail.reading import limits
from gmail.reading.envelope import envelope_of, named_groups
from gmail.reading.headers import Headers

UNDATED = datetime.min.replace(tzinfo=UTC)
_YEARS = range(1990, 2100)
_MOST_RECIPIENTS = 20
_LABEL = re.compile(r'"[^"]*"|[^,]+')
_END_OF_HEAD = re.compile(rb"\n\r?\n")
_ESCAPED_FROM = re.compile(rb"^>(>*+From )", re.MULTILINE)


class Label(Enum):
    """Gmail's own labels, by the names of its API."""

    INBOX = auto()
    SENT = auto()
    DRAFT = auto()
    SPAM = auto()
    TRASH = auto()
    CHAT = auto()


# Takeout writes them in the language of the account.
_LABELS = {
    name: label
    for label, names in {
        Label.INBOX: "inbox, postvak in",
        Label.SENT: "sent, sent mail, verzonden, verzonden berichten, verzonden items",
        Label.DRAFT: "draft, drafts, concept, concepten",
        Label.SPAM: "spam",
        Label.TRASH: "trash, bin, prullenbak",
        Label.CHAT: "chat, chats",
    }.items()
    for name in names.split(", ")
}


@dataclass(frozen=True, slots=True)
class Place:
    file: Path
    start: int
    size: int
    in_mbox: bool = False

    def read(self) -> bytes:
        limits.BYTES.check(self.size)
        raw = self._first(self.size)
        return _ESCAPED_FROM.sub(rb"\1", raw) if self.in_mbox and b">From " in raw else raw

    def headers(self) -> Headers:
        start = self._first(min(self.size, limits.HEADER_CHARACTERS.most)).lstrip()
        head = _END_OF_HEAD.split(start, maxsplit=1)[0].decode("utf-8-sig", "replace")
        return Headers(HeaderParser().parsestr(head).raw_items())

    def _first(self, size: int) -> bytes:
        try:
            with self.file.open("rb") as file:
                file.seek(self.start)
                return file.read(size)
        except OSError as error:
            raise UnreadableMail(error.strerror) from None


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    place: Place
    at: datetime = UNDATED
    labels: tuple[Label, ...] = ()
    thread_id: str = ""
    message_id: str = ""
    references: tuple[str, ...] = ()  # The thread's first mail, and the one that this answers.
    sender: str = ""
    recipients: tuple[str, ...] = ()
    delivered_to: str = ""
    groups: tuple[str, ...] = ()  # The Google Groups that it claims to have come through.

    @property
    def set_aside(self) -> Label | None:
        """The label for which the service would leave it alone."""
        return next((label for label in self.labels if label not in (Label.INBOX, Label.SENT)), None)


def entry_at(place: Place, separator_date: str = "") -> Entry:
    """Never raises: a broken mail is counted when its turn comes to be read."""
    try:
        return _entry(place, place.headers(), separator_date)
    except Exception:
        return Entry(place=place)


def _entry(place: Place, headers: Headers, separator_date: str) -> Entry:
    envelope = envelope_of(headers, Company())
    thread_id = headers.text("x-gm-thrid")
    # Takeout puts Gmail's own time on the line between mails. Others put the time of the export there.
    dates = [headers.first("received").rpartition(";")[2], headers.first("date")]
    dates.insert(0 if thread_id else len(dates), separator_date)
    names = (name.strip().lower() for name in _LABEL.findall(headers.text("x-gmail-labels")))
    delivered = headers.mailboxes("delivered-to")
    return Entry(
        place=place,
        at=next(filter(None, map(_moment, dates)), UNDATED),
        labels=tuple(_LABELS[name] for name in names if name in _LABELS),
        thread_id=thread_id,
        message_id=envelope.message_id,
        references=envelope.references[:1] + envelope.references[1:][-1:],
        sender=intern(envelope.customer.address) if envelope.customer else "",
        recipients=tuple(map(intern, envelope.recipients[:_MOST_RECIPIENTS])),
        delivered_to=intern(delivered[0].address) if delivered else "",
        groups=tuple(named_groups(headers)) if "x-original-sender" in headers else (),
    )


def _moment(text: str) -> datetime | None:
    try:
        moment = parsedate_to_datetime(text)
    except (ValueError, OverflowError):
        return None
    return moment.replace(tzinfo=moment.tzinfo or UTC) if moment.year in _YEARS else None
