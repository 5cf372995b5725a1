"""A mail in its thread."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from core.question import Question, Turn
from core.tasks import Refusal
from storage.tables import Mail, MailKind
from storage.transaction import Transaction

# How long a meeting time that was offered to one customer is kept from the others.
_OFFER_STANDS = timedelta(days=7)


@dataclass(frozen=True)
class Conversation:
    question: Question
    with_person: bool  # An earlier mail waits for a person, so a draft would talk past it.
    taken_slots: set[datetime]


def conversation_of(tx: Transaction, mail: Mail) -> Conversation:
    """A reply closes the customer's earlier unanswered mails too, so they are part of the question."""
    text = tx.mails.text(mail.id)
    before = tx.mails.conversation_before(mail)
    unanswered = [(one, its) for one, its in before if one.is_unanswered]
    question = Question(
        text="\n\n".join([*(its.body for _, its in unanswered if its.address == text.address), text.body]),
        subject=text.subject,
        address=text.address,
        name=text.name,
        earlier=tuple(
            Turn(its.body, ours=one.kind is MailKind.SENT)
            for one, its in before
            if one.kind is MailKind.SENT or its.address == text.address
        ),
        anchor=text.anchor,
    )
    with_person = any(
        one.handover not in (None, Refusal.THREAD_CHANGED) or its.address != text.address
        for one, its in unanswered
    )
    return Conversation(question, with_person, taken_slots(tx, mail))


def taken_slots(tx: Transaction, mail: Mail) -> set[datetime]:
    return tx.drafts.slots_offered_outside(mail.thread_id, since=tx.now - _OFFER_STANDS)
