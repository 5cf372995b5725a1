"""A person steps in on a mail, so no reply in its thread may leave by itself.

The brake is stored on the mails, not on a task: a retry, a redraft or a follow-up may bring a new send.
"""

from core.tasks import WAITING, Action, Ending, State
from storage.tables import Mail, Stage
from storage.transaction import Transaction


def brake(tx: Transaction, mail: Mail, by: str) -> bool:
    """Returns whether a send was waiting."""
    if not mail.is_unanswered:
        return False
    for one in _in_hand(tx, mail):
        one.braked = True
    tasks = tx.tasks.in_thread(mail.thread_id)
    waiting = [task for task in tasks if task.action is Action.SEND and task.state in WAITING]
    for send in waiting:
        tx.tasks.move(send, State.CANCELLED, by=by, reason=Ending.BY_PERSON)
    return bool(waiting)


def is_braked(tx: Transaction, mail: Mail) -> bool:
    return any(one.braked for one in _in_hand(tx, mail))


def release_brake(tx: Transaction, mail: Mail) -> None:
    for one in _in_hand(tx, mail):
        one.braked = False


def _in_hand(tx: Transaction, mail: Mail) -> list[Mail]:
    """The thread's mails that may still get a reply, those that are not read yet included."""
    return [one for one in tx.mails.in_thread(mail.thread_id) if one.stage is not Stage.DONE]
