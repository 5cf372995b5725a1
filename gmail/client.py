"""Reading a mailbox: paced, and tried again with back-off."""

import base64
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

import stamina

from core.mail import Company, Envelope
from core.settings.mailbox import MailboxSettings
from gmail.api import Api, Json
from gmail.errors import Busy, NoAnswer
from gmail.quota import Quota
from gmail.reading import html_to_text, read_envelope

_PAGE = 500
_ALIASES_SECONDS = 600


@dataclass(frozen=True, kw_only=True)
class Message:
    id: str
    labels: frozenset[str]
    received_at: datetime

    @property
    def is_draft(self) -> bool:
        return "DRAFT" in self.labels

    @property
    def is_sent(self) -> bool:
        return "SENT" in self.labels


@dataclass(frozen=True, kw_only=True)
class RawMessage(Message):
    raw: bytes


@dataclass(frozen=True, kw_only=True)
class ThreadMessage(Message):
    envelope: Envelope

    @property
    def is_our_out_of_office(self) -> bool:
        """Gmail's own responder answers nothing."""
        return self.is_sent and self.envelope.auto_submitted and not self.envelope.task_marker


@dataclass(frozen=True, kw_only=True)
class Alias:
    """An address that the mailbox may send from."""

    address: str
    name: str
    signature_html: str
    signature: str


class GmailClient:
    def __init__(self, api: Api, quota: Quota, mailbox: MailboxSettings) -> None:
        self._api = api
        self._quota = quota
        self._mailbox = mailbox
        self._aliases: list[Alias] = []
        self._aliases_expire = 0.0

    def profile(self) -> Json:
        return self.read("getProfile")

    def message(self, gmail_id: str) -> RawMessage:
        found = self.read("messages.get", id=gmail_id, format="raw")
        return RawMessage(**_summary(found), raw=base64.urlsafe_b64decode(found.get("raw", "") + "=="))

    def thread(self, thread_id: str, *, then: Sequence[str] = ()) -> list[ThreadMessage]:
        """Oldest first. The quota for the calls in `then` is awaited first, so they can follow at once."""
        company = self.company()
        found = self.read("threads.get", then=then, id=thread_id, format="metadata")
        messages = (
            ThreadMessage(**_summary(message), envelope=read_envelope(_headers(message), company))
            for message in found.get("messages", [])
        )
        return sorted(messages, key=lambda message: message.received_at)

    def company(self) -> Company:
        return self._mailbox.company(frozenset(alias.address for alias in self.aliases()))

    def alias_for(self, recipients: Sequence[str]) -> Alias:
        """The alias that was written to, or else the default one."""
        aliases = self.aliases()
        return next((alias for to in recipients for alias in aliases if alias.address == to), aliases[0])

    def aliases(self) -> list[Alias]:
        """The default one first."""
        if time.monotonic() >= self._aliases_expire:
            found = sorted(self.read("settings.sendAs.list")["sendAs"], key=lambda a: not a.get("isDefault"))
            self._aliases = [_alias(a) for a in found if a.get("verificationStatus") != "pending"]
            self._aliases_expire = time.monotonic() + _ALIASES_SECONDS
        return self._aliases

    def search(self, query: str) -> list[tuple[str, str]]:
        """Message id and thread id, newest first."""
        pages = self.pages("messages.list", q=query)
        return [(found["id"], found["threadId"]) for page in pages for found in page.get("messages", [])]

    def pages(self, method: str, **parameters: Any) -> Iterator[Json]:
        token = None
        while True:
            page = self.read(method, maxResults=_PAGE, pageToken=token, **parameters)
            yield page
            if not (token := page.get("nextPageToken")):
                return

    def read(self, method: str, *, then: Sequence[str] = (), **parameters: Any) -> Json:
        def once() -> Json:
            self._quota.wait_for(method, *then)
            return self._api.call(method, **parameters)

        return stamina.RetryingCaller(attempts=4, timeout=45, wait_initial=0.2, wait_jitter=0.2)(
            (Busy, NoAnswer), once
        )


def _summary(message: Json) -> Json:
    return {
        "id": message["id"],
        "labels": frozenset(message.get("labelIds", ())),
        "received_at": datetime.fromtimestamp(int(message["internalDate"]) / 1000, UTC),
    }


def _headers(message: Json) -> list[tuple[str, str]]:
    return [(header["name"], header.get("value", "")) for header in message["payload"].get("headers", [])]


def _alias(found: Json) -> Alias:
    html = found.get("signature", "")
    return Alias(
        address=found["sendAsEmail"].lower(),
        name=found.get("displayName", ""),
        signature_html=html,
        signature=html_to_text(html).strip(),
    )
