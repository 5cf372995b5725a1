"""From bytes to headers, text and attachments. mail-parser does the decoding."""

import codecs
import logging
import re
import unicodedata
from dataclasses import dataclass, field
from email.message import Message
from email.parser import BytesFeedParser
from typing import Any, cast

from mailparser.utils import RecoveringMessage, mime_charset, ported_string

from core.mail import UnreadableMail
from gmail.reading import limits
from gmail.reading.headers import Headers
from gmail.reading.markup import html_to_text, says_the_same

# Its log lines can hold headers and file names.
logging.getLogger("mailparser").setLevel(logging.CRITICAL + 1)

_MAIL_HEADERS = ("from", "to", "subject", "date", "message-id", "received", "content-type", "mime-version")
_SEALS = ("application/pkcs7-signature", "application/x-pkcs7-signature", "application/pgp-signature")
_NEVER_TEXT = ("application", "audio", "image", "video")
_LARGEST_LOGO = 50_000  # As encoded. A pasted photo or screenshot is larger.
_CHUNK = 1 << 16  # All at once, a large mail would take six times its size in memory.
_CHARSET = re.compile(
    r"(?!.*(?:puny|idna))[\w:.+-]{1,40}"
)  # Those two are no charsets, and take quadratic time.
_THIRTY_MARKS = re.compile(r"[^\w\s\x00-\x7f\u2010-\u20cf\u2100-\u2bff]{30}")
# Windows programs declare the first and write the second, as with the euro sign.
_SUPERSETS = {"iso-8859-1": "cp1252", "gb2312": "gb18030", "shift_jis": "cp932", "ks_c_5601-1987": "cp949"}
_SOFT_BREAK = re.compile(r"^((?!>|-- \n).*) \n(?!>)", re.MULTILINE)
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff\U000e0000-\U000e007f]"
)


@dataclass
class Content:
    """What a mail program shows of a message."""

    texts: list[str] = field(default_factory=list)
    enclosed: list[str] = field(default_factory=list)  # The texts of attached mails.
    types: set[str] = field(default_factory=set)  # Of its own parts, not those of attached mails.
    has_attachment: bool = False
    plain_version: str = ""  # What the sender offers instead of the HTML.


@dataclass
class _Totals:
    parts: int = 0
    header_characters: int = 0
    text_bytes: int = 0


def parse(raw: bytes) -> tuple[Headers, Message]:
    if not raw or raw.isspace():
        raise UnreadableMail("the file is empty")
    limits.BYTES.check(len(raw))
    limits.LINES.check(raw.count(b"\n") + raw.count(b"\r") - raw.count(b"\r\n"))
    raw = raw.removeprefix(codecs.BOM_UTF8).lstrip()
    message = _parts_of(raw)
    headers = Headers((name, _as_utf8(value)) for name, value in message.raw_items())
    if not any(name in headers for name in _MAIL_HEADERS):
        raise UnreadableMail("this is not a mail: it has no mail headers")
    return headers, message


def _parts_of(raw: bytes) -> Message:
    """Nobody reads a photo or a PDF here, so the middle of a large one is left out."""
    parts: list[Message] = []

    def new_part(**options: Any) -> Message:
        parts.append(_BoundedPart(**options))
        return parts[-1]

    parser = BytesFeedParser(new_part)
    for start in range(0, len(raw), _CHUNK):
        # A boundary starts with dashes, and base64 has none.
        far_from_boundary = start and raw.find(b"-", start - _CHUNK, start + 2 * _CHUNK) < 0
        if not (far_from_boundary and parts[-1].get_content_maintype() in _NEVER_TEXT):
            parser.feed(raw[start : start + _CHUNK])
    return parser.close()


def _as_utf8(header: str) -> str:
    return header.encode(errors="surrogateescape").decode(errors="replace")


class _BoundedPart(RecoveringMessage):  # type: ignore[misc]
    """Stops the parser at a limit, before the rest of the mail costs any time."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.depth = 0
        self.totals = _Totals()
        self._kind = ""

    def get_content_type(self) -> str:
        """The parser and we ask for it many times, and each would search the headers."""
        self._kind = self._kind or super().get_content_type()
        return self._kind

    def attach(self, payload: Any) -> None:
        payload.depth, payload.totals = self.depth + 1, self.totals
        self.totals.parts += 1
        limits.MIME_DEPTH.check(payload.depth)
        limits.PARTS.check(self.totals.parts)
        super().attach(payload)

    def set_raw(self, name: str, value: str) -> None:
        self._kind = ""
        self.totals.header_characters += len(name) + len(value)
        limits.HEADER_CHARACTERS.check(self.totals.header_characters)
        # The standard library leaves a part undecoded if anything at all follows the name of its encoding.
        is_encoding = name.lower() == "content-transfer-encoding"
        super().set_raw(name, value.strip(' \t\r\n";') if is_encoding else value)


def content_of(message: Message) -> Content:
    content = Content()
    _collect(message, content, related=False)
    return content


def decoded(part: Message) -> str:
    """The text of a part without children."""
    totals = cast(_BoundedPart, part).totals
    totals.text_bytes += _size(part)
    limits.TEXT_BYTES.check(totals.text_bytes)
    declared = mime_charset(part, "")
    charset = _SUPERSETS.get(declared, declared) if _CHARSET.fullmatch(declared) else "utf-8"
    # Unwrapped, it leaves the normalising to `_clean`.
    return _clean(ported_string.__wrapped__(part.get_payload(decode=True), charset, "replace"))


def _clean(text: str) -> str:
    text = _INVISIBLE.sub("", text).replace("\r\n", "\n").replace("\r", "\n")
    # Normalising a run of accents takes quadratic time. Unicode's remedy (UAX 15) is a joiner after every 30.
    return text if text.isascii() else unicodedata.normalize("NFC", _THIRTY_MARKS.sub("\\g<0>\u034f", text))


def _size(part: Message) -> int:
    """As encoded. `get_payload` would copy the whole part to tell."""
    return len(cast(Any, part)._payload)


def _collect(part: Message, content: Content, *, related: bool) -> None:
    kind = part.get_content_type()
    content.types.add(kind)
    if not part.is_multipart():
        if _is_text(part, "text/html"):
            html, plain = decoded(part), "" if content.texts else content.plain_version
            content.texts.append(plain if says_the_same(html, plain) else _clean(html_to_text(html)))
        # A multipart whose boundary is missing has no children, and mail programs show it as text.
        elif _is_text(part, "text/plain", "text/enriched", "multipart/"):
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
    plain = next((part for part in versions if _is_text(part, "text/plain")), None)
    text = "" if plain is None else _text_of(plain)
    rich = Content(plain_version=text)
    for part in versions:
        if part is not plain and part.get_content_type() != "text/enriched":
            _collect(part, rich, related=True)
    content.texts += rich.texts if any(rich.texts) else [text]
    content.enclosed += rich.enclosed
    content.has_attachment |= rich.has_attachment


def _children(part: Message) -> list[Message]:
    return cast(list[Message], part.get_payload())


def _is_text(part: Message, *kinds: str) -> bool:
    if not part.get_content_type().startswith(kinds):
        return False
    disposition = part.get_content_disposition()
    return disposition == "inline" or (disposition != "attachment" and not part.get_filename())


def _is_logo(part: Message, *, related: bool) -> bool:
    placed = related or ("content-id" in part and part.get_content_disposition() != "attachment")
    return placed and part.get_content_maintype() == "image" and _size(part) <= _LARGEST_LOGO


def _text_of(part: Message) -> str:
    text = decoded(part)
    if (
        " \n" in text and str(part.get_param("delsp")).lower() == "yes"
    ):  # RFC 3676: such a break may fall inside a word.
        text = _SOFT_BREAK.sub(r"\1", text)
    return text.rstrip().lstrip("\n")
