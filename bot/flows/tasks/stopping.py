"""A person steps in on a mail, so no reply to it may leave by itself."""

from core.ladder import Fate, Mode
from core.tasks import WAITING, Action, Ending, Refusal, State
from storage.tables import Mail, Stage, Task
from storage.transaction import Transaction


def stop_sends(tx: Transaction, mail: Mail, by: str) -> bool:
    """Also a redraft, another try, or the send of a follow-up. Returns whether there was one to stop."""
    if not mail.is_unanswered:
        return False
    latest = {one.draft_id: one for one in tx.tasks.in_thread(mail.thread_id) if one.action is Action.SEND}
    for send in latest.values():
        _bring_forward_next_try(tx, send, by)
    waiting = [send for send in latest.values() if send.state in WAITING]
    for send in waiting:
        tx.tasks.move(send, State.CANCELLED, by=by, reason=Ending.BY_PERSON)
    return bool(waiting)


def _bring_forward_next_try(tx: Transaction, send: Task, by: str) -> None:
    draft = tx.drafts.get(send.draft_id)
    between_tries = send.reason in (Refusal.FACTS_CHANGED, Ending.GMAIL_BUSY)
    if between_tries and (draft.fate, draft.mode) == (Fate.OPEN, Mode.SEND):
        tx.tasks.move(send, State.PREPARED, by=by)
        if tx.mails.get(send.mail_id).stage is Stage.SORT:  # The redraft keeps the mode that it finds.
            draft.mode = Mode.SUGGEST
