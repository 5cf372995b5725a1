"""Undoing a change. Only an admin does, by its id; it never happens by itself."""

from bot.flows.denied import Denied
from bot.flows.mail.routing import Handover, hand_over, is_unedited, take_back
from bot.flows.tasks.making import approved
from bot.flows.team.roles import Role, require
from bot.flows.trust import phases, teaching
from core.ladder import Cause, Fate, Phase
from core.settings.root import Settings
from core.tasks import Action
from storage.tables import Change, Task
from storage.transaction import Transaction

_BY_A_PERSON = (Cause.FLAGGED, Cause.DEMOTED, Cause.RESET)


def roll_back(tx: Transaction, settings: Settings, change_id: int, by: str) -> None:
    require(Role.ADMIN, by, settings)
    change = tx.ladder.find_change(change_id)
    if change is None:
        raise Denied("no_such_change", id=change_id)
    if change.rolled_back_at:
        raise Denied("already_rolled_back")
    task = tx.tasks.get(change.task_id)
    match task.action:
        case Action.CHANGE_PHASE:
            _phase(tx, settings, change, by)
        case Action.TEACH:
            teaching.forget(tx, tx.lessons.get(task.lesson_id), by)
        case _:
            _draft(tx, task)
    change.rolled_back_at = tx.now
    tx.audit.record(by, "change.rolled_back", task_id=task.id, detail=str(change.id))
    phases.refresh_announcement(tx, change)


def _phase(tx: Transaction, settings: Settings, change: Change, by: str) -> None:
    rung, old = tx.ladder.enrol(change.intent or ""), change.old_phase or Phase.SHADOW
    if tx.ladder.latest_phase_change(rung.intent) is not change:
        raise Denied("not_latest_change")
    if old.height < rung.phase.height:
        phases.move(tx, settings, rung, old, Cause.ROLLBACK, by)
        return
    if change.cause not in _BY_A_PERSON:
        raise Denied("not_a_persons_demotion")
    if change.author != rung.author:
        raise Denied("author_changed")
    if tx.drafts.any_bad_since(rung.intent, change.made_at):
        raise Denied("bad_draft_since")
    phases.carry_out(
        tx, settings, approved(tx, phases.phase_task(rung, old, by)), Cause.ROLLBACK, restoring=change
    )


def _draft(tx: Transaction, task: Task) -> None:
    draft = tx.drafts.get(task.draft_id)
    if draft.gmail_id != task.result_id or not is_unedited(tx, draft):
        raise Denied("draft_touched")
    take_back(tx, draft, Fate.DISCARDED)
    hand_over(tx, tx.mails.get(draft.mail_id), Handover.DRAFT_TAKEN_BACK)
