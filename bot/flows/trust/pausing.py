"""Stopping all automatic sending at once. Drafts and evidence go on."""

from bot.flows.denied import Denied
from bot.flows.notices import News
from bot.flows.tasks.local import running
from bot.flows.tasks.making import approved
from bot.flows.team.roles import Role, require
from core.settings.root import Settings
from core.tasks import WAITING, Action, Refusal, State
from storage.tables import Task
from storage.transaction import Transaction


def pause(tx: Transaction, by: str) -> None:
    if tx.mailbox.paused_by:
        raise Denied("already_paused", user=tx.mailbox.paused_by)
    _set(tx, Task(action=Action.PAUSE, requested_by=by), paused_by=by)
    for send in tx.tasks.in_state(WAITING, Action.SEND):
        tx.tasks.move(send, State.CANCELLED, by=by, reason=Refusal.PAUSED)
    tx.notices.announce(News.PAUSED, user=by)


def resume(tx: Transaction, settings: Settings, by: str) -> None:
    require(Role.ADMIN, by, settings)
    if not tx.mailbox.paused_by:
        raise Denied("not_paused")
    _set(tx, Task(action=Action.RESUME, requested_by=by), paused_by=None)
    tx.notices.announce(News.RESUMED, user=by)


def _set(tx: Transaction, task: Task, *, paused_by: str | None) -> None:
    with running(tx, approved(tx, task), verify=lambda: tx.mailbox.paused_by == paused_by):
        tx.mailbox.paused_by = paused_by
