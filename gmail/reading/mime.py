"""From bytes to headers, text and attachments. mail-parser does the decoding."""

import logging
import re
from dataclasses import dataclass, field
from email.message import Message
from email.parser import BytesParser
from typing import Any, cast

from mailparser import MailParser
from mailparser.utils import RecoveringMessage

from core.mail import UnreadableMail
from gmail.reading import limits
from gmail.reading.headers import Headers
from gmail.reading.markup import html_to_text, shows_all_of

# It logs headers and file names.
logging.getLogger("mailparser").setLevel(logging.CRITICAL + 1)

_MAIL_HEADERS = ("from", "to", "subject", "date", "message-id", "received", "content-type", "mime-version")
_SEALS = ("application/pkcs7-signature", "application/x-pkcs7-signature", "application/pgp-signature")
_LARGEST_LOGO = 50_000  # As encoded. A pasted photo or screenshot is larger.
_SOFT_BREAK = re.compile(r"^((?!>|-- \n).*) \n(?!>)", re.MULTILINE)
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\U000e0000-\U000e007f]"
)


@dataclass
class Content:
    """What a mail program shows of a message."""

    texts: list[str] = field(default_factory=list)
    enclosed: list[str] = field(default_factory=list)  # The texts of attached mails.
    types: set[str] = field(default_factory=set)  # Of its own parts, not those of attached mails.
    has_attachment: bool = False


@dataclass
class _Totals:
    parts: int = 0
    header_characters: int = 0
    text_bytes: int = 0


def parse(raw: bytes) -> tuple[Headers, Message]:
    if not raw or raw.isspace():
        raise UnreadableMail("the file is empty")
    limits.BYTES.check(len(raw))
    limits.LINES.check(max(raw.count(b"\n"), raw.count(b"\r")))
    message = BytesParser(_BoundedPart).parsebytes(raw.removeprefix(b"\xef\xbb\xbf").lstrip())
    headers = Headers(message.raw_items())
    if not any(name in headers for name in _MAIL_HEADERS):
        raise UnreadableMail("this is not a mail: it has no mail headers")
    return headers, message


class _BoundedPart(RecoveringMessage):  # type: ignore[misc]
    """Stops the parser at a limit, before the rest of the mail costs any time."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.depth = 0
        self.totals = _Totals()

    def attach(self, payload: Any) -> None:
        payload.depth, payload.totals = self.depth + 1, self.totals
        self.totals.parts += 1
        limits.MIME_DEPTH.check(payload.depth)
        limits.PARTS.check(self.totals.parts)
        super().attach(payload)

    def set_raw(self, name: str, value: str) -> None:
        self.totals.header_characters += len(name) + len(value)
        limits.HEADER_CHARACTERS.check(self.totals.header_characters)
        super().set_raw(name, value)


def content_of(message: Message) -> Content:
    content = Content()
    _collect(message, content, related=False)
    return content


def decoded(part: Message) -> str:
    """The text of a part without children."""
    payload = cast(Any, part)._payload  # As it came: `get_payload` would already apply a charset.
    totals = cast(_BoundedPart, part).totals
    totals.text_bytes += len(payload)
    limits.TEXT_BYTES.check(totals.text_bytes)
    # The library gets the bare text, since it would analyse every other header at length. It takes
    # 7bit and 8bit to need no charset, which garbles ISO-2022-JP; "binary" means the same bytes.
    encoding = str(part.get("content-transfer-encoding", "")).strip(' \t\r\n";').lower()
    bare = RecoveringMessage()
    bare.set_raw("Content-Type", f"text/plain; charset={part.get_content_charset() or 'utf-8'}")
    bare.set_raw("Content-Transfer-Encoding", "binary" if encoding in ("", "7bit", "8bit") else encoding)
    bare.set_payload(payload)
    text: str = "".join(MailParser(bare).text_plain)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _collect(part: Message, content: Content, *, related: bool) -> None:
    kind = part.get_content_type()
    content.types.add(kind)
    if not part.is_multipart():
        if _is_text(part):
            content.texts.append(_text_of(part))
        elif kind not in _SEALS and not _is_logo(part, related=related):
            content.has_attachment = True
    elif kind == "multipart/alternative":
        _collect_alternatives(_children(part), content)
    elif kind.startswith("multipart/"):
        for child in _children(part):
            _collect(child, content, related=related or kind == "multipart/related")
    else:
        content.has_attachment = True
        if kind in ("message/rfc822", "message/global"):
            for inner in map(content_of, _children(part)):
                content.enclosed += inner.texts + inner.enclosed


def _collect_alternatives(versions: list[Message], content: Content) -> None:
    """The plain version has the better quote marks, but people see the HTML: it must say the same."""
    plain = next(
        (part for part in versions if part.get_content_type() == "text/plain" and _is_text(part)), None
    )
    text = _text_of(plain) if plain is not None else ""
    others = [part for part in versions if part is not plain]
    if len(others) == 1 and others[0].get_content_type() == "text/html":
        html = decoded(others[0])
        content.texts.append(text if shows_all_of(html, text) else _visible(html_to_text(html)) or text)
        return
    rich = Content()
    for part in others:
        _collect(part, rich, related=True)
    content.texts += rich.texts if any(rich.texts) else [text]
    content.enclosed += rich.enclosed
    content.has_attachment |= rich.has_attachment


def _children(part: Message) -> list[Message]:
    return cast(list[Message], part.get_payload())


def _is_text(part: Message) -> bool:
    kind, disposition = part.get_content_type(), part.get_content_disposition()
    # A multipart whose boundary is missing has no children, and mail programs show it as text.
    readable = kind in ("text/plain", "text/html", "text/enriched") or kind.startswith("multipart/")
    return readable and (disposition == "inline" or (disposition != "attachment" and not part.get_filename()))


def _is_logo(part: Message, *, related: bool) -> bool:
    placed = related or ("content-id" in part and part.get_content_disposition() != "attachment")
    return (
        placed and part.get_content_maintype() == "image" and len(cast(Any, part)._payload) <= _LARGEST_LOGO
    )


def _text_of(part: Message) -> str:
    text = decoded(part)
    if part.get_content_subtype() == "html":
        text = html_to_text(text)
    elif str(part.get_param("delsp")).lower() == "yes":  # RFC 3676: such a break may fall inside a word.
        text = _SOFT_BREAK.sub(r"\1", text)
    return _visible(text)


def _visible(text: str) -> str:
    return _INVISIBLE.sub("", text).rstrip().lstrip("\n")
