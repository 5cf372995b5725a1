"""What people do to a task: approve it, cancel it, or have it tried again."""

from dataclasses import dataclass

from bot.flows.denied import Denied
from bot.flows.mail.routing import clear_away
from bot.flows.privacy.requests import begin_erasing
from bot.flows.tasks.stopping import brake, release_brake
from bot.flows.team.roles import Role, require
from bot.flows.trust import phases, teaching
from bot.flows.trust.evidence import settle
from bot.flows.trust.review import standing
from core.ladder import Cause, Fate, Mode, Phase
from core.settings.root import Settings
from core.tasks import GMAIL_ACTIONS, WAITING, Action, Ending, State
from storage.tables import CardKind, MailKind, Priority, Stage, Task
from storage.transaction import Transaction


@dataclass(frozen=True)
class Approval:
    task_id: int
    target: str
    round: int | None = None  # What the card showed. A typed command is about the task as it is now.


def target_of(tx: Transaction, task: Task) -> str:
    if task.action is Action.ERASE:
        return tx.privacy.erasure(task.id).address
    return tx.mails.text(task.mail_id).address if task.action in GMAIL_ACTIONS else task.intent or ""


def approve(tx: Transaction, settings: Settings, approval: Approval, by: str) -> None:
    require(Role.ADMIN, by, settings)
    task = awaiting(tx, approval.task_id, approval.round)
    if approval.target.lower() != target_of(tx, task):
        raise Denied("wrong_target", id=task.id)
    if task.action is Action.CHANGE_PHASE:
        _require_still_earned(tx, settings, task)
    task.approved_by = by
    tx.tasks.move(task, State.APPROVED, by=by)
    if task.action is Action.CHANGE_PHASE:
        phases.carry_out(tx, settings, task, Cause.EARNED)
    elif task.action is Action.TEACH:
        teaching.adopt(tx, task)
    elif task.action is Action.ERASE:
        begin_erasing(tx, task)


def cancel(tx: Transaction, task_id: int, by: str) -> Denied | None:
    """Returns its refusal instead of raising it: a brake that comes too late must hold for the next reply."""
    task = find_task(tx, task_id)
    if task.action is Action.SEND:
        return _stop_send(tx, task, by)
    if task.state not in WAITING:
        return Denied("already_stopped" if task.state in (State.CANCELLED, State.FAILED) else "too_late")
    tx.tasks.move(task, State.CANCELLED, by=by, reason=Ending.BY_PERSON)
    if task.action is Action.ERASE:
        tx.privacy.erasure(task.id).address = ""
    return None


def retry(
    tx: Transaction, settings: Settings, task_id: int, by: str, *, retries_seen: int | None = None
) -> str:
    """Every check and approval is needed again. Returns why the last attempt ended."""
    require(Role.ADMIN, by, settings)
    task = find_task(tx, task_id)
    if task.state not in (State.FAILED, State.CANCELLED) or retries_seen not in (None, task.retries):
        raise Denied("not_retryable")
    if task.retries >= settings.sending.max_retries:
        raise Denied("too_many_retries", limit=settings.sending.max_retries)
    if task.has_left:
        raise Denied("has_left")
    if _text_is_gone(tx, task):
        raise Denied("text_gone")
    reason = task.reason or ""
    if task.action is Action.CHANGE_PHASE:
        _require_still_earned(tx, settings, task)
        if tx.tasks.latest(Action.CHANGE_PHASE, task.intent or "") is not task:
            raise Denied("overtaken")
    elif task.action in (Action.SEND, Action.PLACE_DRAFT):
        _reopen_draft(tx, task)
    elif task.action is Action.LABEL and tx.ladder.rung(task.intent or "").phase is Phase.SHADOW:
        raise Denied("overtaken")
    tx.tasks.move(task, State.PREPARED, by=by)
    if task.action is not Action.SEND:
        tx.tasks.move(
            task, State.APPROVED if task.action in GMAIL_ACTIONS else State.AWAITING_APPROVAL, by=by
        )
    return reason


def reword_lesson(
    tx: Transaction, settings: Settings, task_id: int, round: int | None, text: str, by: str
) -> None:
    """The new text needs a new approval: one given on a card with the old text lapses."""
    require(Role.ADMIN, by, settings)
    task = awaiting(tx, task_id, round)
    if not text:
        raise Denied("empty_text")
    tx.lessons.get(task.lesson_id).text = text
    task.approval_round += 1
    tx.audit.record(by, "teach.reworded", task_id=task.id)
    tx.outbox.refresh(CardKind.TASK, task.id)


def awaiting(tx: Transaction, task_id: int, round: int | None) -> Task:
    task = find_task(tx, task_id)
    if task.state is not State.AWAITING_APPROVAL or round not in (None, task.approval_round):
        raise Denied("not_awaiting_approval")
    return task


def find_task(tx: Transaction, task_id: int) -> Task:
    if task := tx.tasks.find(task_id):
        return task
    raise Denied("no_such_task", id=task_id)


def _stop_send(tx: Transaction, send: Task, by: str) -> Denied | None:
    mail = tx.mails.get(send.mail_id)
    was_braked = mail.braked
    if brake(tx, mail, by):
        return None
    if mail.braked and not was_braked:
        tx.audit.record(by, "mail.braked", mail_id=mail.id)
    # A later send may have left in its place.
    sends = (one for one in tx.tasks.in_thread(mail.thread_id) if one.action is Action.SEND)
    stopped = (State.CANCELLED, State.FAILED)
    if any(one.id >= send.id and (one.has_left or one.state not in stopped) for one in sends):
        return Denied("too_late")
    return Denied("already_stopped") if mail.braked == was_braked else None


def _text_is_gone(tx: Transaction, task: Task) -> bool:
    if task.lesson_id:
        return not tx.lessons.get(task.lesson_id).text
    return task.action in (Action.SEND, Action.PLACE_DRAFT, Action.ERASE) and not target_of(tx, task)


def _require_still_earned(tx: Transaction, settings: Settings, task: Task) -> None:
    rung = tx.ladder.rung(task.intent or "")
    if (
        rung.phase is not Phase.SUGGEST
        or rung.epoch != task.input["epoch"]
        or standing(tx, settings, rung).blockers
    ):
        raise Denied("evidence_changed")


def _reopen_draft(tx: Transaction, task: Task) -> None:
    mail, draft = tx.mails.get(task.mail_id), tx.drafts.get(task.draft_id)
    rung = tx.ladder.rung(draft.intent)
    if mail.stage is not Stage.OPEN:
        raise Denied("mail_closed")
    siblings = [other for other in tx.tasks.of_draft(draft.id) if other.action is task.action]
    if tx.drafts.latest_for(mail.id) is not draft or siblings[-1] is not task or draft.bad_at:
        raise Denied("overtaken")
    if any(one.kind is MailKind.CUSTOMER and one.id > mail.id for one in tx.mails.in_thread(mail.thread_id)):
        raise Denied("overtaken")
    if task.action is Action.SEND:
        if rung.phase is not Phase.SEND or rung.epoch != draft.epoch:
            raise Denied("not_in_send")
        clear_away(tx, draft)
        release_brake(tx, mail)
        draft.mode = Mode.SEND
    elif rung.phase is Phase.SHADOW or draft.mode is Mode.SEND:
        raise Denied("overtaken")
    mail.handover = mail.handed_over_at = None
    settle(tx, draft, Fate.OPEN)
    tx.outbox.show(CardKind.MAIL, mail.id, Priority.SEND)
