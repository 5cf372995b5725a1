"""Which of a thread's open mails a sent mail answers."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from bot.flows.desk import Desk
from core.mail import Envelope
from gmail.client import ThreadMessage
from gmail.reading.quote_phrases import FORWARD_SUBJECT
from storage.tables import Mail, MailKind
from storage.transaction import Transaction


@dataclass(frozen=True)
class Reach:
    recipients: Collection[str]
    also: Collection[str] = ()  # Gmail ids of mails that it answers though their address is no recipient.
    unseen: Collection[str] = ()  # Gmail ids of what came after the message that it was written under.

    def mails(self, tx: Transaction, reply: Mail) -> list[Mail]:
        """The open mails up to `reply`. Forwarding a mail to a colleague answers nothing."""
        return [
            mail
            for mail in tx.mails.in_thread(reply.thread_id)
            if mail.is_unanswered and mail.received_at <= reply.received_at
            if mail.gmail_id in self.also or tx.mails.text(mail.id).address in self.recipients
        ]


def reach_of(desk: Desk, sent: Mail, reply: Envelope) -> Reach:
    """Reads the thread's headers from Gmail only if they can make a difference."""
    recipients = set(reply.recipients)
    if reply.auto_submitted or FORWARD_SUBJECT.match(reply.subject):
        return Reach(recipients)
    with desk.database.read() as tx:
        mails = [mail for mail in tx.mails.in_thread(sent.thread_id) if mail.kind is MailKind.CUSTOMER]
        waiting = [tx.mails.text(mail.id).address for mail in mails if mail.is_unanswered]
    strangers = not recipients.issuperset(waiting)
    if not strangers and not (waiting and len(mails) > 1):
        return Reach(recipients)
    thread = desk.gmail.thread(sent.thread_id)
    outsiders = recipients - desk.gmail.company().addresses
    also = _through_reply_to(thread, outsiders, is_only_one=len(waiting) == 1) if strangers else ()
    parents = [at for at, one in enumerate(thread) if one.envelope.message_id in reply.references[-1:]]
    return Reach(recipients, also, {one.id for one in thread[parents[-1] + 1 :]} if parents else ())


def _through_reply_to(
    thread: Sequence[ThreadMessage], recipients: set[str], *, is_only_one: bool
) -> set[str]:
    """Gmail's Reply button follows Reply-To. That goes mail by mail: a form's visitors share one thread."""
    followed = {
        one.envelope.customer.address
        for one in thread
        if one.envelope.customer and recipients.intersection(one.envelope.replies_elsewhere)
    }

    def is_answered(mail: Envelope) -> bool:
        named = {*mail.replies_elsewhere, *([mail.customer.address] if mail.customer else [])}
        if not named:
            return is_only_one
        return bool(named & (recipients if mail.replies_elsewhere else recipients | followed))

    return {one.id for one in thread if is_answered(one.envelope)}
