"""A mailbox as Google Takeout exports it."""

import re
from collections.abc import Callable
from datetime import timedelta
from email.header import Header
from email.utils import format_datetime
from pathlib import Path

from sandbox.gmail.mail import Mail
from sandbox.gmail.mailbox import SYSTEM_LABELS, Mailbox

_DATE_HEADER = re.compile(rb"(?im)\A((?:[^\r\n]+\r?\n)*?Date: )[^\r\n]*")


def write_mbox(mailbox: Mailbox, path: Path, age_of: Callable[[Mail], timedelta] | None = None) -> None:
    """`age_of` says how far to date a mail back."""
    with path.open("wb") as file:
        for mail in mailbox.messages():
            at = mail.at - age_of(mail) if age_of else mail.at
            names = (_label(name) for name in sorted(mailbox.label_names(mail)))
            labels = Header(",".join(names)).encode(linesep="\r\n")
            file.write(
                f"From {int(mail.id, 16)}@xxx {at:%a %b %d %H:%M:%S %z %Y}\r\n"
                f"X-GM-THRID: {int(mail.thread_id, 16)}\r\nX-Gmail-Labels: {labels}\r\n".encode()
            )
            raw = re.sub(rb"\AFrom (?!\s*:).*\n", b"", mail.raw)
            if at != mail.at:
                raw = _DATE_HEADER.sub(rb"\g<1>" + format_datetime(at).encode(), raw)
            file.write(re.sub(rb"(?m)^(>*From )", rb">\1", raw).rstrip(b"\r\n") + b"\r\n\r\n")


def _label(name: str) -> str:
    if name in SYSTEM_LABELS:
        return "Drafts" if name == "DRAFT" else name.capitalize()
    return f'"{name}"' if "," in name else name
