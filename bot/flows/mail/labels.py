"""The Gmail label that names a mail's intent."""

from bot.flows.tasks.making import approved, gmail_task
from core.tasks import WAITING, Action, Ending, State
from storage.tables import Draft, Mail, Task
from storage.transaction import Transaction


def put_label_on(tx: Transaction, mail: Mail, draft: Draft) -> None:
    labels = _label_tasks(tx, mail, draft)
    if all(task.draft_id != draft.id for task in labels):
        _drop(tx, [task for task in labels if task.takes_label_off])
        approved(tx, gmail_task(Action.LABEL, mail, draft))


def take_label_off(tx: Transaction, mail: Mail, draft: Draft) -> None:
    labels = _label_tasks(tx, mail, draft)
    if labels and not labels[-1].takes_label_off:
        _drop(tx, [task for task in labels if not task.takes_label_off])
        if any(tx.tasks.attempts(task.id) for task in labels):
            approved(tx, gmail_task(Action.LABEL, mail, draft, off=True))


def _label_tasks(tx: Transaction, mail: Mail, draft: Draft) -> list[Task]:
    tasks = tx.tasks.of_mail(mail.id)
    return [task for task in tasks if task.action is Action.LABEL and task.intent == draft.intent]


def _drop(tx: Transaction, tasks: list[Task]) -> None:
    """So that no later try undoes what comes next."""
    for task in tasks:
        if task.state in WAITING:
            tx.tasks.move(task, State.CANCELLED, reason=Ending.LAPSED)
        task.needs_follow_up = False
