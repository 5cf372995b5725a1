"""Mail as customers write it, and as Gmail's Dutch web editor does."""

import html
import textwrap
from collections.abc import Mapping
from datetime import UTC, datetime
from email import policy
from email.message import EmailMessage
from email.utils import format_datetime, make_msgid, parseaddr
from zoneinfo import ZoneInfo

from sandbox.gmail.mail import Content, Mail

_DAYS = ("ma", "di", "wo", "do", "vr", "za", "zo")
_MONTHS = ("jan", "feb", "mrt", "apr", "mei", "jun", "jul", "aug", "sep", "okt", "nov", "dec")
# Folding would turn a long message id into an encoded word.
_UNFOLDED = policy.SMTP.clone(max_line_length=998)


def customer_mail(
    sender: str,
    subject: str,
    text: str,
    *,
    to: str,
    authenticated: bool = True,
    reply_to: Mail | None = None,
    cc: str = "",
    headers: Mapping[str, str] | None = None,
) -> bytes:
    """A mail as it arrives, with Gmail's verdict on top. `reply_to` is the mail that it answers."""
    address = parseaddr(sender)[1]
    domain = address.rpartition("@")[2] or "unknown.example"
    verdict = (
        f"dkim=pass header.i=@{domain} header.s=mail header.b=AbCd1234; "
        f"spf=pass (google.com: permitted sender) smtp.mailfrom={address}; "
        f"dmarc=pass (p=NONE sp=NONE dis=NONE) header.from={domain}"
        if authenticated
        else f"spf=softfail (google.com: not a permitted sender) smtp.mailfrom={address}; "
        f"dmarc=fail (p=NONE sp=NONE dis=NONE) header.from={domain}"
    )
    message = _message(
        {"Authentication-Results": f"mx.google.com; {verdict}"}
        | (reply_headers(reply_to) if reply_to else {})
        | {"From": sender, "To": to, "Cc": cc, "Subject": subject, "Message-ID": make_msgid(domain=domain)}
        | dict(headers or {})
    )
    message.set_content(f"{text}\n\n{_quoted(reply_to)}" if reply_to else text)
    return message.as_bytes()


def reply_headers(earlier: Mail) -> dict[str, str]:
    message_id = earlier.header("Message-ID")
    is_reply = earlier.subject.lower().startswith("re:")
    return {
        "To": earlier.header("Reply-To") or earlier.header("From"),
        "Subject": earlier.subject if is_reply else f"Re: {earlier.subject}",
        "In-Reply-To": message_id,
        "References": f"{earlier.header('References')} {message_id}".strip(),
    }


def editor_headers(draft: Mail) -> dict[str, str]:
    """What is left of a draft's headers once a person has touched it."""
    return {name: draft.header(name) for name in ("From", "To", "Cc", "Subject", "In-Reply-To", "References")}


def editor_draft(headers: Mapping[str, str], text: str) -> Content:
    message = _message({**headers, "Message-ID": gmail_message_id()})
    message.set_content(text)
    return Content(message.as_bytes())


def editor_sent(headers: Mapping[str, str], text: str, quoting: Mail | None) -> Content:
    """The plain part is hard-wrapped, and both parts end in the quoted history."""
    plain, rich = _wrapped(text), f'<div dir="ltr">{_html(text)}</div>'
    if quoting:
        plain += f"\n\n{_quoted(quoting)}"
        rich += (
            f'<br><div class="gmail_quote gmail_quote_container"><div dir="ltr" class="gmail_attr">'
            f'{_html(_attribution(quoting))}<br></div><blockquote class="gmail_quote">'
            f"{_html(quoting.text)}</blockquote></div>"
        )
    message = _message({**headers, "Message-ID": gmail_message_id()})
    message.set_content(plain)
    message.add_alternative(rich, subtype="html")
    return Content(message.as_bytes())


def gmail_message_id() -> str:
    return make_msgid(domain="mail.gmail.com")


def _message(headers: Mapping[str, str]) -> EmailMessage:
    message = EmailMessage(_UNFOLDED)
    for name, value in {**headers, "Date": headers.get("Date") or format_datetime(datetime.now(UTC))}.items():
        if value:
            message[name] = " ".join(value.splitlines())
    return message


def _attribution(mail: Mail) -> str:
    at = mail.at.astimezone(ZoneInfo("Europe/Amsterdam"))
    name, address = parseaddr(mail.header("From"))
    day = f"{_DAYS[at.weekday()]} {at.day} {_MONTHS[at.month - 1]} {at.year}"
    return f"Op {day} om {at:%H:%M} schreef {f'{name} <{address}>'.strip()}:"


def _quoted(mail: Mail) -> str:
    lines = (f"> {line}".rstrip() for line in _wrapped(mail.text).splitlines())
    return _wrapped(_attribution(mail)) + "\n\n" + "\n".join(lines)


def _wrapped(text: str) -> str:
    wrapper = textwrap.TextWrapper(72, break_long_words=False, break_on_hyphens=False)
    return "\n".join(wrapper.fill(line) if len(line) > 72 else line for line in text.splitlines())


def _html(text: str) -> str:
    return html.escape(text).replace("\n", "<br>")
