"""One stored mail. Any bytes will do: Gmail keeps what it cannot read, too."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime
from email import message_from_bytes, policy
from email.errors import MessageError
from email.header import decode_header, make_header
from email.parser import HeaderParser
from email.utils import getaddresses, quote
from functools import cached_property
from typing import Literal

from selectolax.lexbor import LexborHTMLParser

Origin = Literal["outside", "api", "person"]

_ADDRESS_HEADERS = {"from", "to", "cc", "bcc", "reply-to"}
_END_OF_HEADERS = re.compile(rb"\r?\n(?=\r?\n)")


@dataclass(frozen=True)
class Content:
    raw: bytes

    @cached_property
    def headers(self) -> list[tuple[str, str]]:
        """Unfolded and decoded, as the API gives them."""
        head = _END_OF_HEADERS.split(self.raw, 1)[0].decode(errors="replace")
        return [(name, _readable(name, value)) for name, value in HeaderParser().parsestr(head).items()]

    def header(self, name: str) -> str:
        return next((value for key, value in self.headers if key.lower() == name.lower()), "")

    def addresses(self, *names: str) -> list[str]:
        found = (pair for name in names for pair in getaddresses([self.header(name)]))
        return [address.lower() for _, address in found if address]

    @property
    def subject(self) -> str:
        return self.header("Subject")

    @cached_property
    def text(self) -> str:
        try:
            part = message_from_bytes(self.raw, policy=policy.default).get_body(("plain", "html"))
            text: str = part.get_content() if part else ""
        except Exception:  # The standard parser trips over broken mail in many ways.
            return self.raw.decode(errors="replace")
        if part and part.get_content_subtype() == "html":
            page = LexborHTMLParser(text)
            page.strip_tags(["head", "style", "script"])
            text = page.text(separator="\n", strip=True)
        return text.replace("\r\n", "\n").strip().encode(errors="replace").decode()

    def with_headers(self, replacements: dict[str, str]) -> "Content":
        head, *body = _END_OF_HEADERS.split(self.raw, 1)
        replaced = {name.lower().encode() for name in replacements}
        fields = re.split(rb"\r?\n(?![ \t])", head)
        kept = [field for field in fields if field.partition(b":")[0].lower() not in replaced]
        added = [f"{name}: {value}".encode() for name, value in replacements.items()]
        return Content(b"\r\n".join([*added, *kept, *body]))


@dataclass(frozen=True, kw_only=True)
class Mail:
    """A message as it was at one moment; the mailbox replaces it when its labels change."""

    id: str
    thread_id: str
    content: Content
    labels: frozenset[str]
    origin: Origin
    internal_date: int
    history_id: int
    draft_id: str | None = None

    @property
    def raw(self) -> bytes:
        return self.content.raw

    @property
    def subject(self) -> str:
        return self.content.subject

    @property
    def text(self) -> str:
        return self.content.text

    @property
    def recipients(self) -> list[str]:
        return self.content.addresses("To", "Cc", "Bcc")

    @property
    def at(self) -> datetime:
        return datetime.fromtimestamp(self.internal_date / 1000, UTC)

    def header(self, name: str) -> str:
        return self.content.header(name)


def _readable(name: str, value: str) -> str:
    value = re.sub(r"\r?\n", "", value).strip()
    if "=?" not in value:
        return value
    if name.lower() not in _ADDRESS_HEADERS:
        return _decoded(value)
    people = getaddresses([value])
    return ", ".join(f'"{quote(_decoded(who))}" <{address}>' if who else address for who, address in people)


def _decoded(value: str) -> str:
    try:
        return str(make_header(decode_header(value)))
    except (LookupError, ValueError, MessageError):
        return value
