"""Tasks that change only the database, and so run from start to end in one transaction."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from core.tasks import State
from storage.tables import Task
from storage.transaction import Transaction


class NotVerified(Exception):
    """The database does not show what the task did. The whole transaction is rolled back."""


@contextmanager
def running(tx: Transaction, task: Task, *, verify: Callable[[], bool]) -> Iterator[None]:
    tx.tasks.move(task, State.RUNNING)
    yield
    tx.tasks.move(task, State.VERIFYING)
    tx.reread()
    if not verify():
        raise NotVerified(f"task {task.id}")
    tx.tasks.move(task, State.COMPLETED)
