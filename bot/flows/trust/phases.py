"""Moving an intent up or down. Every move is a task, a change and an announcement."""

from bot.flows.denied import Denied
from bot.flows.notices import News
from bot.flows.tasks.local import running
from bot.flows.tasks.making import approved
from bot.flows.team.oncall import page
from bot.flows.team.roles import Role, require
from core.ladder import Cause, Mode, Phase
from core.settings.root import Settings
from core.tasks import BOT, WAITING, Action, Ending, Refusal, State
from storage.tables import CardKind, Change, Rung, Task
from storage.transaction import Transaction

_PAGED_FOR = (Cause.FLAGGED, Cause.DEMOTED, Cause.SPOT_CHECKS)


def phase_task(rung: Rung, to: Phase, by: str = BOT, **situation: object) -> Task:
    task_input = {"from": rung.phase, "to": to, "epoch": rung.epoch, **situation}
    return Task(action=Action.CHANGE_PHASE, intent=rung.intent, input=task_input, requested_by=by)


def move(
    tx: Transaction,
    settings: Settings,
    rung: Rung,
    to: Phase,
    cause: Cause,
    by: str = BOT,
    mail_id: int | None = None,
) -> Change:
    return carry_out(tx, settings, approved(tx, phase_task(rung, to, by)), cause, mail_id=mail_id)


def carry_out(
    tx: Transaction,
    settings: Settings,
    task: Task,
    cause: Cause,
    *,
    mail_id: int | None = None,
    restoring: Change | None = None,
) -> Change:
    """Evidence starts again from nothing, unless this restores the evidence from before `restoring`."""
    rung, to = tx.ladder.enrol(task.intent or ""), Phase(task.input["to"])
    with running(tx, task, verify=lambda: rung.phase is to):
        change = tx.ladder.record(
            Change(
                task_id=task.id,
                made_at=tx.now,
                made_by=task.approved_by or task.requested_by,
                intent=rung.intent,
                cause=cause,
                old_phase=rung.phase,
                new_phase=to,
                old_epoch=rung.epoch,
                old_since=rung.since,
                author=rung.author,
            )
        )
        rung.phase, rung.epoch, rung.since, rung.drafts_in_send = to, change.id, tx.now, 0
        if restoring and restoring.old_epoch is not None and restoring.old_since:
            rung.epoch, rung.since, rung.needs_review = restoring.old_epoch, restoring.old_since, True
        elif to is Phase.SEND:
            rung.lessons_tested_at = tx.now
    _stop_waiting_tasks(tx, rung)
    notice = tx.notices.announce(News.PHASE, change_id=change.id, mail_id=mail_id)
    if change.old_phase is Phase.SEND and cause in _PAGED_FOR:
        page(tx, settings, notice)
    return change


def demote(tx: Transaction, settings: Settings, intent: str, to: Phase, by: str) -> Change:
    rung = tx.ladder.enrol(intent)
    if to.height >= rung.phase.height:
        raise Denied("not_above", intent=intent, phase=rung.phase)
    return move(tx, settings, rung, to, Cause.DEMOTED, by)


def reset(tx: Transaction, settings: Settings, intent: str, by: str) -> Change:
    """For admins only: it also wipes out bad evidence."""
    require(Role.ADMIN, by, settings)
    rung = tx.ladder.enrol(intent)
    if rung.phase is not Phase.SEND and not tx.drafts.evidence(intent, rung.epoch, Mode(rung.phase)):
        raise Denied("nothing_to_reset")
    return move(tx, settings, rung, _at_most_suggest(rung.phase), Cause.RESET, by)


def note_author(tx: Transaction, settings: Settings, intent: str, author: str) -> Rung:
    """Evidence belongs to the model, instructions and template that earned it."""
    rung = tx.ladder.enrol(intent)
    if rung.author not in (None, author):
        move(tx, settings, rung, _at_most_suggest(rung.phase), Cause.NEW_AUTHOR)
    rung.author = author
    return rung


def _at_most_suggest(phase: Phase) -> Phase:
    return Phase.SUGGEST if phase is Phase.SEND else phase


def _stop_waiting_tasks(tx: Transaction, rung: Rung) -> None:
    for task in tx.tasks.in_state(WAITING, intent=rung.intent):
        if task.action is Action.CHANGE_PHASE:
            tx.tasks.move(task, State.CANCELLED, reason=Ending.LAPSED)
        elif task.action is Action.SEND or (
            rung.phase is Phase.SHADOW and task.action in (Action.PLACE_DRAFT, Action.LABEL)
        ):
            tx.tasks.move(task, State.CANCELLED, reason=Refusal.INTENT_NOT_GRADUATED)


def refresh_announcement(tx: Transaction, change: Change) -> None:
    for notice in tx.notices.about_change(change.id):
        tx.outbox.refresh(CardKind.NOTICE, notice.id)
