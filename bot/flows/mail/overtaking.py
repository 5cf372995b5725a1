"""A new mail comes into a thread in which an earlier one still waits. One reply will answer both."""

from bot.flows.mail.routing import Handover, hand_over, is_unedited, take_back
from bot.flows.trust.evidence import fate_when_overtaken
from core.ladder import Fate
from core.settings.root import Settings
from core.tasks import Refusal
from storage.tables import Draft, Mail, Stage
from storage.transaction import Transaction


def overtake(tx: Transaction, settings: Settings, mail: Mail, *, by: Mail) -> None:
    if draft := tx.drafts.latest_for(mail.id):
        mail.braked |= bool(draft.gmail_id) and not is_unedited(tx, draft)  # A person has been at it.
        take_back(tx, draft, _fate(tx, settings, draft, by))
    if mail.handover == Refusal.THREAD_CHANGED:
        # If the thread had changed before this mail came, a colleague changed it.
        mail.braked |= mail.handed_over_at is not None and mail.handed_over_at < by.received_at
        mail.handover = mail.handed_over_at = None
    if not mail.handover and tx.mails.text(mail.id).address != tx.mails.text(by.id).address:
        hand_over(tx, mail, Handover.OTHER_SENDER)
    tx.mails.advance(mail, Stage.OPEN)


def _fate(tx: Transaction, settings: Settings, draft: Draft, by: Mail) -> Fate:
    """Sending makes a draft vanish too. Its reply has then closed the mail, or waits behind `by`."""
    is_last = all(one.id <= by.id for one in tx.mails.in_thread(by.thread_id))
    if tx.drafts.has_vanished(draft, before=tx.now if is_last else by.received_at):
        return Fate.DISCARDED
    return fate_when_overtaken(tx, draft, by.received_at, settings)
