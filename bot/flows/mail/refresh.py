"""Gathers a draft's facts again: when its send falls due, and now and then while it waits in Gmail."""

from datetime import timedelta

from bot.flows.desk import Desk
from bot.flows.mail.conversation import conversation_of
from bot.flows.mail.routing import is_unedited
from core.handover import NeedsPerson
from core.ladder import Fate, Mode
from core.tasks import WAITING, Action, Refusal, State
from storage.tables import Draft, Stage
from storage.transaction import Transaction


def confirm_due_sends(desk: Desk) -> None:
    half_spent = timedelta(seconds=desk.settings.sending.facts_valid_seconds / 2)
    with desk.database.read() as tx:
        due = [
            draft
            for task in tx.tasks.in_state([State.APPROVED], Action.SEND)
            if task.due_at and task.due_at <= tx.now
            if (draft := tx.drafts.get(task.draft_id)).facts_confirmed_at
            < max(task.due_at, tx.now - half_spent)
        ]
    for draft in due:
        _gather_again(desk, draft)


def refresh_waiting_drafts(desk: Desk) -> None:
    with desk.database.read() as tx:
        waiting = [draft for draft in tx.drafts.open_in_gmail() if _waits_in_gmail(tx, draft)]
    for draft in waiting:
        _gather_again(desk, draft)


def _waits_in_gmail(tx: Transaction, draft: Draft) -> bool:
    return draft.mode is not Mode.SEND and not draft.flagged and is_unedited(tx, draft)


def _gather_again(desk: Desk, seen: Draft) -> None:
    with desk.database.read() as tx:
        began, conversation = tx.now, conversation_of(tx, tx.mails.get(seen.mail_id))
        offered = tx.drafts.slots_of(seen.id)
    try:
        facts = desk.brain.facts(seen.intent, conversation.question, began, conversation.taken_slots, offered)
    except NeedsPerson as doubt:
        if doubt.reason == "lookup_failed" and seen.mode is not Mode.SEND:
            return  # A source that is down for a moment should not empty the drafts folder.
        facts = None
    with desk.database.write() as tx:
        draft, mail = tx.drafts.get(seen.id), tx.mails.get_locked(seen.mail_id)
        if (
            draft.fate is not Fate.OPEN
            or mail.stage is not Stage.OPEN
            or draft.facts_digest != seen.facts_digest
        ):
            return
        if facts and facts.digest == draft.facts_digest and (facts.fresh or draft.mode is not Mode.SEND):
            draft.facts_confirmed_at = began
            return
        sends = [
            task
            for task in tx.tasks.of_draft(draft.id)
            if task.action is Action.SEND and task.state in WAITING
        ]
        for send in sends:  # Its follow-up drafts again, or gives up.
            tx.tasks.move(send, State.CANCELLED, reason=Refusal.FACTS_CHANGED)
        if _waits_in_gmail(tx, draft):
            tx.mails.advance(mail, Stage.SORT)
