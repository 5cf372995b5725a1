"""Reads one thread as the service would have seen it grow, and pairs each mail with the team's reply."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from core.mail import Company, Envelope, Machine, Mail, UnreadableMail
from core.question import Question, Turn
from gmail.reading import read_mail
from proeftijd.replay.entry import Entry

# How far a mail looks back. Without a limit, one endless thread would take quadratic time.
_EARLIER_MAILS = 10


@dataclass(kw_only=True, eq=False)
class Asked:
    """A customer's mail."""

    at: datetime
    envelope: Envelope
    body: str
    has_attachment: bool
    earlier: tuple[Turn, ...]
    unanswered: list["Asked"]  # The earlier mails that still waited when this one came.
    overtaken: bool = False  # The customer wrote again first, so the reply is measured against that mail.
    reply: str | None = None

    @property
    def address(self) -> str:
        return self.envelope.customer.address if self.envelope.customer else ""

    def question(self) -> Question:
        waiting = (one.body for one in self.unanswered if one.address == self.address)
        return Question(
            text="\n\n".join([*waiting, self.body]),
            subject=self.envelope.subject,
            address=self.address,
            name=self.envelope.customer.name if self.envelope.customer else "",
            earlier=self.earlier,
        )


@dataclass
class Conversation:
    asked: list[Asked] = field(default_factory=list)
    sent: int = 0
    machine: int = 0
    unreadable: list[tuple[Entry, str]] = field(default_factory=list)


def read_thread(thread: Sequence[Entry], company: Company) -> Conversation:
    reader = _Reader()
    for entry in thread:
        try:
            mail = read_mail(entry.place.read(), company, reader.new_texts[-_EARLIER_MAILS:])
        except UnreadableMail as error:
            reader.conversation.unreadable.append((entry, str(error)))
        else:
            reader.take(mail, entry.at)
    return reader.conversation


class _Reader:
    def __init__(self) -> None:
        self.conversation = Conversation()
        self.new_texts: list[str] = []
        self._turns: list[tuple[str, Turn]] = []
        self._open: dict[str, list[Asked]] = defaultdict(list)
        self._lately_open: list[Asked] = []

    def take(self, mail: Mail, at: datetime) -> None:
        if mail.envelope.from_us:
            self._take_ours(mail)
        elif mail.machine:
            self.conversation.machine += 1
        else:
            self._take_customers(mail, at)

    def _take_ours(self, mail: Mail) -> None:
        self.conversation.sent += 1
        automatic = mail.machine is Machine.AUTO_REPLY
        if automatic and not mail.envelope.task_marker:  # An out-of-office answers nothing.
            return
        answered = {"", *mail.envelope.recipients}  # Nor does a forward to a colleague.
        for address in answered:
            for asked in self._open.pop(address, []):
                asked.reply = None if automatic else mail.new_text
        self._lately_open = [asked for asked in self._lately_open if asked.address not in answered]
        self._remember(mail, "")

    def _take_customers(self, mail: Mail, at: datetime) -> None:
        address = mail.envelope.customer.address if mail.envelope.customer else ""
        asked = Asked(
            at=at,
            envelope=mail.envelope,
            body=mail.body,
            has_attachment=mail.has_attachment,
            earlier=tuple(turn for by, turn in self._turns[-_EARLIER_MAILS:] if turn.ours or by == address),
            unanswered=self._lately_open,
        )
        for waiting in self._lately_open:
            waiting.overtaken = True
        self._lately_open = [*self._lately_open, asked][-_EARLIER_MAILS:]
        self._open[address].append(asked)
        self.conversation.asked.append(asked)
        self._remember(mail, address)

    def _remember(self, mail: Mail, by: str) -> None:
        self.new_texts.append(mail.new_text)
        self._turns.append((by, Turn(mail.body, ours=mail.envelope.from_us)))
