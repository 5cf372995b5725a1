"""The audit trail, in words."""

from collections.abc import Iterable
from datetime import date

from bot.flows.team.roles import Role, require
from bot.slack.blocks import Block, Markup, Message, clip, code, join, section
from bot.slack.cards.task import task_title
from bot.slack.look import Look
from bot.slack.office import Caller
from core.catalogue import entries
from core.tasks import BOT, Action, State
from storage.tables import AuditEntry
from storage.transaction import Transaction

_LISTED = 20
_SEARCHED = 5000


def audit(caller: Caller, _: list[str]) -> Message:
    require(Role.ADMIN, caller.user, caller.desk.settings)
    look = caller.look
    with caller.desk.database.read() as tx:
        deeds = [deed for deed in _deeds(tx.audit.latest(_SEARCHED)) if any(map(_matters, deed))]
        lines = [section(_deed_line(tx, look, deed)) for deed in deeds[:_LISTED]]
    title = look.say("command.audit" if lines else "command.no_audit")
    return Message(title, [section(title), *lines])


def trail_of(look: Look, steps: Iterable[AuditEntry]) -> Block:
    """Of one task."""
    lines = (_line(look, step, step.actor, _event(look, step.event)) for step in steps)
    return section(join(lines, "\n"))


def _deeds(newest_first: list[AuditEntry]) -> list[list[AuditEntry]]:
    """The steps that a task took at one moment are one deed."""
    deeds: dict[object, list[AuditEntry]] = {}
    for entry in newest_first:
        deeds.setdefault((entry.task_id, entry.at) if _state(entry.event) else entry.id, []).append(entry)
    return list(deeds.values())


def _matters(entry: AuditEntry) -> bool:
    """The bot's routine steps would bury the rest. `task` shows those."""
    action, _, state = entry.event.partition(".")
    is_weighty = state == State.COMPLETED and action in (Action.SEND, Action.CHANGE_PHASE, Action.ERASE)
    return entry.actor != BOT or is_weighty or state == State.FAILED


def _deed_line(tx: Transaction, look: Look, deed: list[AuditEntry]) -> Markup:
    last, actor = deed[0], next((step.actor for step in deed if step.actor != BOT), BOT)
    task = last.task_id and look.say("task.number", id=last.task_id)
    if last.task_id and _state(last.event):
        title = task_title(tx, look, tx.tasks.get(last.task_id))
        return _line(look, last, actor, title, _event(look, last.event), task)
    mail = last.mail_id and look.say("card.number", id=last.mail_id)
    return _line(look, last, actor, _event(look, last.event), task, mail)


def _line(look: Look, entry: AuditEntry, actor: str, *what: object) -> Markup:
    return join([look.moment(entry.at), look.person(actor), *what, _detail(look, entry)])


def _state(event: str) -> State | None:
    """A task's events are named after its action and the state that it reached."""
    action, _, state = event.partition(".")
    return State(state) if action in set(Action) and state in set(State) else None


def _event(look: Look, event: str) -> Markup:
    if state := _state(event):
        return look.say(f"state.{state}")
    return look.say(f"event.{event}") if f"event.{event}" in entries() else code(event)


def _detail(look: Look, entry: AuditEntry) -> str:
    if entry.event.startswith("on_call."):
        user, first, last = entry.detail.split()
        return join([look.person(user), look.days(date.fromisoformat(first), date.fromisoformat(last))], " ")
    return clip(look.why(entry.detail), 50)
