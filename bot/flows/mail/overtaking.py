"""A new mail comes into a thread in which an earlier one still waits. One reply will answer both."""

from bot.flows.mail.routing import Handover, hand_over, take_back, was_touched
from bot.flows.trust.evidence import fate_when_overtaken
from core.ladder import Fate
from core.settings.root import Settings
from core.tasks import Refusal
from storage.tables import Draft, Mail, Stage
from storage.transaction import Transaction


def overtake(tx: Transaction, settings: Settings, mail: Mail, *, by: Mail) -> None:
    draft = tx.drafts.latest_for(mail.id)
    mail.braked |= _a_person_worked_on(tx, mail, draft)
    if draft:
        take_back(tx, draft, _fate(tx, settings, draft, by))
    if mail.handover == Refusal.THREAD_CHANGED:
        mail.handover = mail.handed_over_at = None
    if not mail.handover and tx.mails.text(mail.id).address != tx.mails.text(by.id).address:
        hand_over(tx, mail, Handover.OTHER_SENDER)
    tx.mails.advance(mail, Stage.OPEN)


def _a_person_worked_on(tx: Transaction, mail: Mail, draft: Draft | None) -> bool:
    """They edited or discarded our draft, or began one of their own."""
    ours = {task.result_id for task in tx.tasks.in_thread(mail.thread_id)}
    touched = draft is not None and was_touched(tx, draft)
    return touched or not ours.issuperset(tx.sightings.drafts_since(mail.thread_id, mail.received_at))


def _fate(tx: Transaction, settings: Settings, draft: Draft, by: Mail) -> Fate:
    """Sending makes a draft vanish too. Its reply has then closed the mail, or waits behind `by`."""
    is_last = all(one.id <= by.id for one in tx.mails.in_thread(by.thread_id))
    if tx.drafts.has_vanished(draft, before=tx.now if is_last else by.received_at):
        return Fate.DISCARDED
    return fate_when_overtaken(tx, draft, by.received_at, settings)
