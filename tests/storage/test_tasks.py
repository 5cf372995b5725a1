from itertools import product

import pytest

from core.tasks import Action, State
from storage.tables import Task
from storage.tasks import IllegalTransition

ALLOWED = {
    "prepared": "awaiting_approval approved cancelled",
    "awaiting_approval": "approved cancelled",
    "approved": "running cancelled",
    "running": "verifying failed awaiting_approval cancelled",
    "verifying": "completed failed",
    "completed": "",
    "failed": "prepared",
    "cancelled": "prepared",
}


def running_task(tx):
    task = tx.tasks.prepare(Task(action=Action.SEND))
    tx.tasks.move(task, State.APPROVED)
    tx.tasks.move(task, State.RUNNING)
    return task


def test_the_store_allows_exactly_the_designed_transitions(database):
    allowed = set()
    with database.write() as tx:
        for start, end in product(State, State):
            task = running_task(tx)
            task.state = start
            try:
                tx.tasks.move(task, end)
            except IllegalTransition:
                continue
            allowed.add((start, end))
    assert allowed == {(start, end) for start, ends in ALLOWED.items() for end in ends.split()}


@pytest.mark.parametrize("state", [State.CANCELLED, State.AWAITING_APPROVAL])
def test_a_task_that_may_have_written_cannot_be_taken_back(database, state):
    with database.write() as tx:
        task = running_task(tx)
        tx.tasks.last_attempt(task.id).may_have_written = True
        with pytest.raises(IllegalTransition):
            tx.tasks.move(task, state)


def test_every_step_is_in_the_audit_trail_and_every_attempt_keeps_its_result(database):
    with database.write() as tx:
        task = running_task(tx)
        tx.tasks.move(task, State.FAILED, reason="gmail_refused")
        task.approved_by = "U1"
        tx.tasks.move(task, State.PREPARED, by="U2")
    with database.read() as tx:
        steps = [entry.event.removeprefix("send.") for entry in tx.audit.of_task(task.id)]
        assert steps == ["prepared", "approved", "running", "failed", "prepared"]
        assert [attempt.result for attempt in tx.tasks.attempts(task.id)] == ["gmail_refused"]
        assert (task.retries, task.approved_by) == (1, None)
