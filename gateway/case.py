from dataclasses import dataclass
from datetime import datetime

from core.mail import Company
from core.settings.sending import SendingSettings
from gmail.client import ThreadMessage


@dataclass(frozen=True, kw_only=True)
class Case:
    """Everything that the checks may look at."""

    now: datetime
    rules: SendingSettings
    company: Company

    # From Gmail, read a moment ago.
    thread: tuple[ThreadMessage, ...]
    mail: ThreadMessage
    signature: str

    # From the bot.
    address: str  # Whose facts the reply holds.
    mail_text: str
    unanswered_ids: frozenset[str] = frozenset()  # Earlier mails, which the reply would close too.
    has_attachment: bool  # The mail, or one of those.
    machine_mail_ids: frozenset[str]
    reply: str
    grounds: str
    facts_fresh: bool
    facts_confirmed_at: datetime

    # From the transaction that also starts the task.
    graduated: bool
    paused: bool
    approved_by_person: bool
    sent_to_address_today: int
    sent_in_thread: int
    sent_this_hour: int
    known_contacts: frozenset[str]
