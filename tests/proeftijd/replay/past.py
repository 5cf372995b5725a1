"""Past mail, as an export holds it."""

from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime, make_msgid

from sandbox.gmail import customer_mail

US = "info@winkel.example"
START = datetime(2026, 3, 2, 9, tzinfo=UTC)
WHERE = "Waar blijft mijn bestelling? Ik heb nog geen track en trace ontvangen."


@dataclass
class Past:
    sender: str
    to: str
    subject: str
    text: str
    at: datetime
    labels: str = ""
    thread: str = ""
    headers: dict = field(default_factory=dict)
    authenticated: bool = True
    id: str = field(default_factory=lambda: make_msgid(domain="post.example"))

    @property
    def raw(self):
        takeout = {"X-GM-THRID": self.thread, "X-Gmail-Labels": self.labels}
        head = "".join(f"{name}: {value}\r\n" for name, value in takeout.items() if value)
        headers = {"Message-ID": self.id, "Date": format_datetime(self.at)} | self.headers
        return head.encode() + customer_mail(
            self.sender,
            self.subject,
            self.text,
            to=self.to,
            headers=headers,
            authenticated=self.authenticated,
        )

    def then(self, text, *, ours=True, hours=1, **changes):
        customer = self.to if self.sender == US else self.sender
        values = {
            "sender": US if ours else customer,
            "to": customer if ours else US,
            "labels": self.labels and ("Sent" if ours else "Inbox"),
            "thread": self.thread,
            "headers": {"In-Reply-To": self.id},
        }
        return Past(
            subject=f"Re: {self.subject}", text=text, at=self.at + timedelta(hours=hours), **values | changes
        )


def asks(number=1, text=WHERE, subject="Mijn bestelling", *, day=0, **changes):
    values = {"sender": f"klant{number}@post.example", "to": US, "labels": "Inbox", "thread": str(number)}
    return Past(subject=subject, text=text, at=START + timedelta(days=day), **values | changes)


def write_mbox(file, mails):
    with file.open("wb") as mbox:
        for mail in mails:
            at, raw = (START, mail) if isinstance(mail, bytes) else (mail.at, mail.raw)
            mbox.write(f"From 1@xxx {at:%a %b %d %H:%M:%S %z %Y}\r\n".encode() + raw + b"\r\n")
    return file


def write_orders(folder, numbers):
    rows = (f"{10_000 + n},klant{n}@post.example,verzonden,PostNL,3SABCD{n:09}\n" for n in numbers)
    (folder / "orders.csv").write_text("order,email,status,carrier,tracking\n" + "".join(rows))
