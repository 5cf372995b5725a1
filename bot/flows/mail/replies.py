"""Sent mail is only measured: it closes the mails that it answers, and judges their drafts."""

from collections.abc import Sequence
from datetime import timedelta

from bot.flows.desk import Desk
from bot.flows.mail.addressees import Reach, reach_of
from bot.flows.mail.claimed import storing
from bot.flows.mail.contacts import contacts_in
from bot.flows.mail.routing import Handover, close, give_up, hand_over, take_back, was_touched
from bot.flows.notices import News
from bot.flows.trust.evidence import placed_at, settle, weigh
from core import mail as reading
from core.ladder import Fate, Mode
from core.letter import without_signature
from core.tasks import Action, Ending, State
from gmail.client import RawMessage
from promotion.comparison import compare
from storage.tables import Draft, Mail, MailKind, MailText, Stage, Task
from storage.transaction import Transaction

_SHORTEST_WAIT, _LONGEST_WAIT = timedelta(seconds=0.5), timedelta(seconds=30)


def take_in(desk: Desk, claim: Mail, message: RawMessage, content: reading.Mail) -> None:
    envelope = content.envelope
    signature = desk.gmail.alias_for([envelope.customer.address] if envelope.customer else []).signature
    reach = reach_of(desk, claim, envelope)
    with storing(desk.database, claim) as (tx, sent):
        tasks = _tasks_behind(tx, sent, envelope)
        if writing := [one for one in tasks if one.state is State.RUNNING and one.action is not Action.LABEL]:
            # Each try costs quota, and a gateway that died stays "writing" until its lease runs out.
            tx.mails.advance(sent, Stage.READ)
            sent.due_at = tx.now + min(max(tx.now - writing[0].state_since, _SHORTEST_WAIT), _LONGEST_WAIT)
            return
        sent.kind, sent.received_at = MailKind.SENT, message.received_at
        tx.mails.advance(sent, Stage.DONE)
        to = envelope.recipients[0] if envelope.recipients else ""
        tx.mails.store_text(
            MailText(mail_id=sent.id, address=to, new_text=content.new_text, body=content.body)
        )
        if send := find_send(tasks, envelope.task_marker, sent.gmail_id):
            confirm_send(tx, send, envelope.recipients)
        elif envelope.auto_submitted:  # Gmail's own out-of-office answers nothing.
            sent.kind = MailKind.SKIPPED
        else:
            _take_in_a_persons(tx, desk, sent, content, reach, signature)


def _take_in_a_persons(
    tx: Transaction, desk: Desk, sent: Mail, content: reading.Mail, reach: Reach, signature: str
) -> None:
    tx.mails.add_contacts(contacts_in(content))
    mails = reach.mails(tx, sent)
    crossed = any(mail.gmail_id in reach.unseen for mail in mails)
    for mail in mails:
        if mail.gmail_id not in reach.unseen and (draft := tx.drafts.latest_for(mail.id)):
            if crossed:
                _revive_if_used(tx, draft)
            _measure(tx, desk, draft, content.new_text, signature)
        _see_to(tx, desk, mail, reach, sent)
    for mail in tx.mails.in_thread(sent.thread_id):  # Such as one that a colleague has forwarded.
        mail.braked |= mail.is_unanswered and mail.id < sent.id


def find_send(tasks: Sequence[Task], marker: str, gmail_id: str | None = None) -> Task | None:
    sends = (task for task in tasks if task.action is Action.SEND)
    return next(
        (task for task in sends if marker == str(task.id) or (gmail_id and gmail_id == task.result_id)), None
    )


def confirm_send(tx: Transaction, task: Task, recipients: Sequence[str]) -> None:
    """The read-only side has seen the reply. That may be after the task had been given up."""
    answered, draft = tx.mails.get(task.mail_id), tx.drafts.get(task.draft_id)
    if list(recipients) != [tx.mails.text(answered.id).address]:
        if task.state is State.VERIFYING:
            tx.tasks.move(task, State.FAILED, reason=Ending.WRONG_RECIPIENT)
        return
    if task.state is State.VERIFYING:
        tx.tasks.move(task, State.COMPLETED)
    if draft.fate is Fate.AUTOMATIC:
        return
    settle(tx, draft, Fate.AUTOMATIC)
    if answered.handover == Handover.BOUNCED:  # The bounce was read first.
        return
    answered.answered_automatically = True  # Also if a person closed it while the reply was leaving.
    for mail in Reach(recipients).mails(tx, answered):
        if mail is answered or _was_overtaken(tx, mail):
            mail.answered_automatically = True
            close(tx, mail)


def _was_overtaken(tx: Transaction, mail: Mail) -> bool:
    """So it was part of the question. One that came out of spam afterwards has a draft of its own."""
    draft = tx.drafts.latest_for(mail.id)
    return mail.stage is Stage.OPEN and not mail.handover and not (draft and draft.fate is Fate.OPEN)


def take_in_unreadable(desk: Desk, claim: Mail, message: RawMessage) -> None:
    """It cannot be measured, but its headers still tell whom it answers."""
    [envelope] = (one.envelope for one in desk.gmail.thread(claim.thread_id) if one.id == message.id)
    reach = reach_of(desk, claim, envelope)
    with storing(desk.database, claim) as (tx, sent):
        sent.kind, sent.received_at = MailKind.SENT, message.received_at
        tx.mails.advance(sent, Stage.DONE)
        for mail in reach.mails(tx, sent):
            _see_to(tx, desk, mail, reach, sent)


def note_bounce(tx: Transaction, bounce: Mail, marker: str) -> None:
    """A bounce of a reply means that the customer is still waiting."""
    task = _marked_task(tx, marker)
    if task and task.action is Action.SEND:
        answered, reply = [tx.mails.get(task.mail_id)], task.result_id or marker
    else:
        thread = tx.mails.in_thread(bounce.thread_id)
        answered = [mail for mail in thread if mail.closed_at and not mail.closed_by]
        reply = next((mail.gmail_id for mail in thread[::-1] if mail.kind is MailKind.SENT), bounce.thread_id)
    # One reply may bounce several times, and so may the team's next try.
    if answered and tx.notices.announce(News.BOUNCED, once=f"bounce:{reply}", mail_id=answered[-1].id):
        answered[-1].closed_at, answered[-1].answered_automatically = None, False
        hand_over(tx, answered[-1], Handover.BOUNCED)


def _marked_task(tx: Transaction, marker: str) -> Task | None:
    return tx.tasks.find(int(marker)) if marker.isdecimal() and len(marker) < 10 else None


def _tasks_behind(tx: Transaction, sent: Mail, envelope: reading.Envelope) -> list[Task]:
    """Gmail files a reply in a thread of its own if the mail's subject or id is odd."""
    marked = _marked_task(tx, envelope.task_marker)
    if (
        marked
        and marked.action is Action.SEND
        and tx.mails.text(marked.mail_id).address in envelope.recipients
    ):
        return tx.tasks.in_thread(marked.thread_id or "")
    return tx.tasks.in_thread(sent.thread_id)


def _see_to(tx: Transaction, desk: Desk, mail: Mail, reach: Reach, sent: Mail) -> None:
    if mail.gmail_id not in reach.unseen:
        close(tx, mail)
    elif not mail.handover:  # It may have come in while the reply was being typed.
        draft = tx.drafts.latest_for(mail.id)
        typing = timedelta(minutes=desk.settings.ladder.discarded_after_minutes)
        if draft and (since := placed_at(tx, draft)) and sent.received_at - since > typing:
            take_back(tx, draft, Fate.DISCARDED)  # It stood ready, and was passed over.
        give_up(tx, desk.settings, mail, Handover.CROSSED, "")


def _revive_if_used(tx: Transaction, draft: Draft) -> None:
    """A person went on with it after a follow-up had overtaken it."""
    if draft.fate is Fate.WITHDRAWN and was_touched(tx, draft):
        draft.fate = Fate.OPEN


def _measure(tx: Transaction, desk: Desk, draft: Draft, sent: str, signature: str) -> None:
    shown = draft.mode is Mode.SHADOW or draft.gmail_id is not None
    if shown and draft.fate in (Fate.OPEN, Fate.DISCARDED, Fate.IGNORED):
        text = tx.drafts.text(draft.id)
        result = compare(
            text.text,
            sent,
            signature=signature,
            rewritten_at=desk.settings.ladder.rewritten_at,
            today=tx.now.date(),
        )
        text.sent = without_signature(sent, signature)
        draft.distance, draft.faults = result.distance, list(result.faults)
        if draft.fate is Fate.OPEN:
            draft.fate = Fate.ANSWERED
        weigh(tx, draft)
