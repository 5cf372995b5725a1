"""The first stage: fetch a message, and find out what it is."""

from datetime import timedelta

from bot.flows.desk import Desk
from bot.flows.mail import replies
from bot.flows.mail.claimed import storing
from bot.flows.mail.routing import Handover, hand_over
from core import mail as reading
from gmail.client import RawMessage
from gmail.errors import NotFound
from gmail.reading import bounced_task, read_mail
from storage.sightings import DRAFT
from storage.tables import Mail, MailKind, MailText, Stage
from storage.transaction import Transaction

_CLOCK_SKEW = timedelta(minutes=1)
_EARLIER_MAILS = 10


def read(desk: Desk, claim: Mail) -> None:
    try:
        message = desk.gmail.message(claim.gmail_id)
    except NotFound:
        with storing(desk.database, claim) as (tx, mail):
            _set_aside(tx, mail, MailKind.SKIPPED)
        return
    with desk.database.read() as tx:
        started_at = tx.mailbox.started_at or tx.now
        from_before = message.received_at < started_at - _CLOCK_SKEW and not claim.from_history
        earlier = [text.new_text for _, text in tx.mails.conversation_before(claim)[-_EARLIER_MAILS:]]
    if from_before or message.labels & {DRAFT, "SPAM", "TRASH", "CHAT"}:
        _skip(desk, claim, message, from_before=from_before)
        return
    try:
        content = read_mail(message.raw, desk.gmail.company(), earlier)
    except reading.UnreadableMail as error:
        _unreadable(desk, claim, message, str(error))
        return
    # A contact form may send from our own address; Gmail then files its mail as both sent and received.
    ours = content.envelope.from_us and not _is_unlisted_form(desk, content.envelope)
    if message.is_sent and (ours or "INBOX" not in message.labels):
        replies.take_in(desk, claim, message, content)
    else:
        _receive(desk, claim, message, content, ours=ours)


def _is_unlisted_form(desk: Desk, envelope: reading.Envelope) -> bool:
    """From us and to us, but asking for the reply to go to someone else."""
    company = desk.gmail.company()
    return bool(envelope.replies_elsewhere) and set(envelope.recipients) <= company.addresses | company.groups


def _receive(desk: Desk, claim: Mail, message: RawMessage, content: reading.Mail, *, ours: bool) -> None:
    bounced = bounced_task(message.raw) if content.machine is reading.Machine.BOUNCE else None
    with storing(desk.database, claim) as (tx, mail):
        mail.received_at, mail.has_attachment = message.received_at, content.has_attachment
        tx.mails.store_text(_text(mail, content))
        if content.machine:
            mail.reason = content.machine
            _set_aside(tx, mail, MailKind.MACHINE)
            if bounced is not None:
                replies.note_bounce(tx, mail, bounced)
        elif ours:
            _set_aside(tx, mail, MailKind.SKIPPED)
        elif content.envelope.from_us:
            hand_over(tx, mail, Handover.UNLISTED_FORM)
        else:
            mail.kind = MailKind.CUSTOMER
            tx.mails.advance(mail, Stage.SORT)


def _skip(desk: Desk, claim: Mail, message: RawMessage, *, from_before: bool) -> None:
    with storing(desk.database, claim) as (tx, mail):
        mail.received_at = message.received_at
        if message.is_draft:
            tx.sightings.saw(mail.gmail_id, mail.thread_id, DRAFT)
        may_come_back = not (from_before or message.is_draft)
        _set_aside(tx, mail, MailKind.SPAM if may_come_back else MailKind.SKIPPED)


def _unreadable(desk: Desk, claim: Mail, message: RawMessage, cause: str) -> None:
    if message.is_sent and "INBOX" not in message.labels:
        replies.take_in_unreadable(desk, claim, message)
        return
    with storing(desk.database, claim) as (tx, mail):
        mail.received_at = message.received_at
        hand_over(tx, mail, Handover.UNREADABLE, cause)


def _set_aside(tx: Transaction, mail: Mail, kind: MailKind) -> None:
    mail.kind = kind
    tx.mails.advance(mail, Stage.DONE)


def _text(mail: Mail, content: reading.Mail) -> MailText:
    customer = None if content.envelope.from_us else content.envelope.customer
    return MailText(
        mail_id=mail.id,
        address=customer.address if customer else "",
        name=customer.name if customer else "",
        subject=content.envelope.subject,
        new_text=content.new_text,
        body=content.body,
    )
