"""Taking work. A claim is one statement, and lasts until its lease runs out.

A worker that is killed leaves a lease behind; the work is taken up again when that has passed.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, exists, or_, update
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.orm import aliased
from sqlmodel import col, select

from core.tasks import GMAIL_ACTIONS, Action, State
from storage.database import Database
from storage.outbox import may_be_posted
from storage.tables import Card, Draft, Mail, Stage, Task, Turn
from storage.tables.columns import Claimable

C = TypeVar("C", bound=Claimable)
_IN_HAND = (Stage.READ, Stage.SORT)


def claim_mail(database: Database, lease: timedelta) -> Mail | None:
    """The oldest mail that is due, unless an earlier one in its thread is still in hand."""
    earlier = aliased(Mail)
    waits = exists().where(
        col(earlier.mailbox) == Mail.mailbox,
        col(earlier.thread_id) == Mail.thread_id,
        col(earlier.id) < Mail.id,
        # Keeps the planner on the thread's index, however long the backlog is.
        col(earlier.stage).not_in((Stage.OPEN, Stage.DONE)),
    )
    ready = [col(Mail.stage).in_(_IN_HAND), ~waits]
    return _claim(database, Mail, lease, ready, [Mail.from_history, Mail.id], attempts=Mail.attempts + 1)


def claim_task(database: Database, lease: timedelta, facts_valid: timedelta) -> Task | None:
    """The next write to Gmail: sends first, and one thread's tasks in order.

    A send that has fallen due gives the bot `facts_valid` to confirm its facts.
    """
    now = database.clock()
    other = aliased(Task)
    # Until our old draft is gone, the checks would take it for a colleague's.
    delete_may_be_repeated = (col(other.action) == Action.DELETE_DRAFT) & or_(
        col(other.state) == State.PREPARED,
        (col(other.state) == State.FAILED) & col(other.needs_follow_up),
        (col(other.state) == State.VERIFYING) & col(other.result_id).is_(None),
    )
    waits = exists().where(
        col(other.mailbox) == Task.mailbox,
        col(other.thread_id) == Task.thread_id,
        col(other.action) != Action.LABEL,
        or_(
            col(other.state) == State.RUNNING,
            (col(other.state) == State.APPROVED) & (col(other.id) < Task.id) & (col(other.due_at) <= now),
            delete_may_be_repeated,
        ),
    )
    confirmed = exists().where(col(Draft.id) == Task.draft_id, col(Draft.facts_confirmed_at) >= Task.due_at)
    ready = [
        col(Task.state) == State.APPROVED,
        col(Task.action).in_(GMAIL_ACTIONS),
        or_(col(Task.action) != Action.SEND, confirmed, col(Task.due_at) < now - facts_valid),
        ~waits,
    ]
    return _claim(database, Task, lease, ready, [Task.action != Action.SEND, Task.id])


def claim_card(database: Database, lease: timedelta, *, posted: bool) -> Card | None:
    """The most urgent stale card, among those that need an update or those that need a first post."""
    ready: list[ColumnElement[bool]] = [col(Card.ts).is_not(None) if posted else col(Card.ts).is_(None)]
    if not posted:
        ready.append(may_be_posted())
    return _claim(database, Card, lease, ready, [Card.priority, Card.id])


def take_turn(database: Database, job: str, period: timedelta) -> bool:
    """True for one caller in each period, however many bots there are."""
    now = database.clock()
    insert = postgresql.insert if database.engine.dialect.name == "postgresql" else sqlite.insert
    turn: Any = insert(Turn).values(mailbox=database.mailbox, job=job, next_at=now + period)
    turn = turn.on_conflict_do_update(
        index_elements=["mailbox", "job"], set_={"next_at": now + period}, where=Turn.next_at <= now
    )
    with database.unlocked() as session:
        return session.connection().execute(turn.returning(col(Turn.job))).first() is not None


def still_held(claim: Claimable, current: Claimable, now: datetime) -> bool:
    return (
        claim.lease_until is not None and current.lease_until == claim.lease_until and now < claim.lease_until
    )


def _claim(
    database: Database,
    table: type[C],
    lease: timedelta,
    ready: Sequence[ColumnElement[bool]],
    order: Sequence[Any],
    **changes: Any,
) -> C | None:
    now = database.clock()
    free = or_(col(table.lease_until).is_(None), col(table.lease_until) <= now)
    first = (
        select(table.id)
        .where(table.mailbox == database.mailbox, col(table.due_at) <= now, free, *ready)
        .order_by(*order)
        .limit(1)
        .with_for_update(skip_locked=True)
        .correlate(None)
        .scalar_subquery()
    )
    claim = update(table).where(col(table.id) == first).values(lease_until=now + lease, **changes)
    with database.unlocked() as session:
        return session.scalar(claim.returning(table), execution_options={"synchronize_session": False})
