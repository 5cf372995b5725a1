"""A mailbox as Google Takeout exports it."""

import re
from email.header import Header
from pathlib import Path

from sandbox.gmail.mailbox import SYSTEM_LABELS, Mailbox


def write_mbox(mailbox: Mailbox, path: Path) -> None:
    with path.open("wb") as file:
        for mail in mailbox.messages():
            names = (_label(name) for name in sorted(mailbox.label_names(mail)))
            labels = Header(",".join(names)).encode(linesep="\r\n")
            file.write(
                f"From {int(mail.id, 16)}@xxx {mail.at:%a %b %d %H:%M:%S %z %Y}\r\n"
                f"X-GM-THRID: {int(mail.thread_id, 16)}\r\nX-Gmail-Labels: {labels}\r\n".encode()
            )
            raw = re.sub(rb"\AFrom (?!\s*:).*\n", b"", mail.raw)
            file.write(re.sub(rb"(?m)^(>*From )", rb">\1", raw).rstrip(b"\r\n") + b"\r\n\r\n")


def _label(name: str) -> str:
    if name in SYSTEM_LABELS:
        return "Drafts" if name == "DRAFT" else name.capitalize()
    return f'"{name}"' if "," in name else name
