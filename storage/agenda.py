"""Which kinds of work a mailbox has waiting. One query a tick asks this, so idle workers ask nothing.

A condition may be wider than what its worker then takes, but never narrower.
"""

from functools import cache
from itertools import compress

from sqlalchemy import ColumnElement, Executable, exists, select, true
from sqlmodel import col

from core.tasks import Action, State
from storage.bells import Work
from storage.database import Database
from storage.parameters import BOX, NOW
from storage.tables import Card, Mail, Notice, Rung, Stage, Task
from storage.tables.columns import Row


def waiting_work(database: Database) -> list[Work]:
    with database.engine.connect() as connection:
        found = connection.execute(_question(), {"box": database.mailbox, "now": database.clock()})
        return list(compress(Work, found.one()))


def wake_workers(database: Database) -> None:
    """For work that has fallen due, or that another process has left."""
    for work in waiting_work(database):
        database.bells[work].ring()


@cache
def _question() -> Executable:
    state, is_send = col(Task.state), col(Task.action) == Action.SEND
    stale_card = _any(Card, col(Card.due_at) <= NOW)
    conditions = {
        Work.MAIL: _any(Mail, col(Mail.stage).in_((Stage.READ, Stage.SORT)), col(Mail.due_at) <= NOW),
        Work.POST: stale_card,
        Work.UPDATE: stale_card,
        Work.TASKS: _any(Task, state == State.PREPARED)
        | _any(Task, state == State.AWAITING_APPROVAL, is_send)
        | _any(Task, col(Task.needs_follow_up) == true())
        | _any(Rung, col(Rung.needs_review) == true())
        | _any(Notice, col(Notice.escalate_at) <= NOW),
        Work.VERIFY: _any(Task, state.in_((State.RUNNING, State.VERIFYING))),
        Work.CONFIRM: _any(Task, state == State.APPROVED, is_send, col(Task.due_at) <= NOW),
    }
    return select(*(conditions[work].label(work) for work in Work))


def _any(table: type[Row], *conditions: ColumnElement[bool]) -> ColumnElement[bool]:
    return exists().where(col(table.mailbox) == BOX, *conditions)
