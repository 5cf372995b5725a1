from core.tasks import Action, State
from storage.tables import Draft, Mail, Task
from storage.transaction import Transaction


def gmail_task(action: Action, mail: Mail, draft: Draft, **input: object) -> Task:
    return Task(
        action=action,
        intent=draft.intent,
        mail_id=mail.id,
        thread_id=mail.thread_id,
        draft_id=draft.id,
        input=input,
    )


def approved(tx: Transaction, task: Task) -> Task:
    """Prepare a task that needs no approval beyond the request itself."""
    tx.tasks.move(tx.tasks.prepare(task), State.APPROVED, by=task.requested_by)
    return task
