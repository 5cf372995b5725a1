"""A mail, as the rest of the product sees it once it has been read."""

from dataclasses import dataclass
from enum import StrEnum

TASK_HEADER = "X-Proeftijd-Task"


class Machine(StrEnum):
    """The kinds of mail that nobody wrote to us, and that get no reply."""

    BOUNCE = "bounce"
    REPORT = "report"
    AUTO_REPLY = "auto_reply"
    LIST = "list"
    NO_REPLY = "no_reply"


@dataclass(frozen=True, kw_only=True)
class Company:
    """The addresses that are ours, in lower case."""

    addresses: frozenset[str] = frozenset()
    groups: frozenset[str] = frozenset()
    contact_forms: frozenset[str] = frozenset()


@dataclass(frozen=True, kw_only=True)
class Customer:
    """The one address that is used for both the facts and the reply."""

    address: str
    name: str
    verified: bool


@dataclass(frozen=True, kw_only=True)
class Envelope:
    """What the headers alone say. Addresses are in lower case."""

    subject: str
    customer: Customer | None  # None unless the headers name exactly one usable address.
    from_us: bool
    recipients: tuple[str, ...]  # To, then Cc.
    replies_elsewhere: tuple[str, ...]  # Whom Reply-To names besides the customer and our own group.
    message_id: str
    references: tuple[str, ...]
    task_marker: str
    auto_submitted: bool


@dataclass(frozen=True, kw_only=True)
class Mail:
    envelope: Envelope
    text: str
    new_text: str  # Without quoted history.
    body: str  # The new text without salutation, closing, signature, footers and disclaimers.
    has_attachment: bool  # A logo in a signature is not one.
    machine: Machine | None


class UnreadableMail(ValueError):
    """The mail is past a limit of size or nesting, or is no mail at all. The message holds no mail text."""
