"""The reply as a MIME message. It quotes nothing, and has one recipient."""

import html
import re
from email.headerregistry import Address
from email.message import EmailMessage
from email.policy import SMTP

from core.mail import TASK_HEADER, Envelope
from core.text import fold_space
from gmail.client import Alias

_MAX_REFERENCES = 20
# The default policy would wrap a long message id in an encoded word, which breaks threading.
_POLICY = SMTP.clone(max_line_length=998)
_LINK = re.compile(r"(https://[^\s<>\"]*[^\s<>\"'.,;:!?)])")


def compose(
    original: Envelope, alias: Alias, text: str, *, task_id: int, automatic: bool, footer: str = ""
) -> bytes:
    if original.customer is None:
        raise ValueError("the mail names nobody to reply to")
    subject = fold_space(original.subject)
    reply = EmailMessage(_POLICY)
    reply["From"] = Address(fold_space(alias.name), addr_spec=alias.address)
    reply["To"] = Address(addr_spec=original.customer.address)
    reply["Subject"] = _as_text(subject if subject.lower().startswith("re:") else f"Re: {subject}")
    if original.message_id:
        reply["In-Reply-To"] = original.message_id
        reply["References"] = " ".join([*original.references, original.message_id][-_MAX_REFERENCES:])
    reply[TASK_HEADER] = str(task_id)
    if automatic:
        reply["Auto-Submitted"] = "auto-replied"
    reply.set_content("\n\n".join(filter(None, [text, alias.signature, footer])), cte="quoted-printable")
    # Without an HTML part, Gmail's editor hard-wraps the draft near column 70.
    reply.add_alternative(_html(text, alias.signature_html, footer), subtype="html", cte="quoted-printable")
    return reply.as_bytes()


def _as_text(subject: str) -> str:
    """The standard library decodes what looks like an encoded word, line breaks and all."""
    return subject.replace("=?", "= ?")


def _html(text: str, signature_html: str, footer: str) -> str:
    pieces = [html.escape(piece) for piece in _LINK.split(text)]
    pieces[1::2] = [f'<a href="{link}">{link}</a>' for link in pieces[1::2]]
    parts = ["".join(pieces).replace("\n", "<br>")]
    if signature_html:
        parts.append(f'<div class="gmail_signature">{signature_html}</div>')
    if footer:
        parts.append(f"<small>{html.escape(footer)}</small>")
    return f'<div dir="ltr">{"<br><br>".join(parts)}</div>'
