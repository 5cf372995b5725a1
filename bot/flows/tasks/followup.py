"""Keeps tasks moving: starts holds, lets approvals lapse, and sees to a mail whose task stopped short."""

from datetime import timedelta
from enum import Enum, auto

from bot.flows.mail.routing import hand_back, hand_over, route
from bot.flows.notices import News
from bot.flows.tasks.stopping import is_braked
from bot.flows.trust.evidence import fate_when_overtaken, settle
from core.hours import after_open_time
from core.ladder import Fate, Mode, Phase
from core.settings.root import Settings
from core.tasks import Action, Ending, Refusal, State
from storage.tables import CardKind, Stage, Task
from storage.transaction import Transaction


class Then(Enum):
    DRAFT = auto()
    REDRAFT = auto()
    PERSON = auto()
    NOTHING = auto()


THEN: dict[str | None, Then] = {
    Refusal.PAYMENT_LANGUAGE_BLOCKED: Then.PERSON,
    Refusal.THREAD_CHANGED: Then.PERSON,
    Refusal.PAUSED: Then.DRAFT,
    Refusal.INTENT_NOT_GRADUATED: Then.DRAFT,
    Refusal.SENDER_NOT_VERIFIED: Then.DRAFT,
    Refusal.NEEDS_READER: Then.DRAFT,
    Refusal.UNGROUNDED: Then.DRAFT,
    Refusal.FACTS_CHANGED: Then.REDRAFT,
    Refusal.RATE_LIMITED: Then.DRAFT,
    Refusal.HOURLY_CAP: Then.DRAFT,
    Ending.BY_PERSON: Then.DRAFT,
    Ending.NOT_APPROVED_IN_TIME: Then.DRAFT,
    Ending.LAPSED: Then.NOTHING,
}


def keep_tasks_moving(tx: Transaction, settings: Settings) -> None:
    for task in tx.tasks.in_state([State.PREPARED]):
        if task.action is Action.SEND:
            _start_hold(tx, settings, task)
        elif task.due_at and task.due_at <= tx.now:
            tx.tasks.move(task, State.APPROVED)
    for task in tx.tasks.in_state([State.AWAITING_APPROVAL], Action.SEND):
        _time_out(tx, settings, task)
    for task in tx.tasks.to_follow_up():
        task.needs_follow_up = False
        _follow_up(tx, settings, task)


def _start_hold(tx: Transaction, settings: Settings, task: Task) -> None:
    card = tx.outbox.find(CardKind.MAIL, task.mail_id or 0)
    if tx.mailbox.paused_by:
        tx.tasks.move(task, State.CANCELLED, reason=Refusal.PAUSED)
    elif is_braked(tx, tx.mails.get(task.mail_id)):  # Every send passes here, each retry too.
        tx.tasks.move(task, State.CANCELLED, reason=Ending.BY_PERSON)
    elif card and card.ts and card.due_at is None:
        hold = timedelta(minutes=settings.sending.hold_minutes)
        tx.tasks.move(task, State.APPROVED)
        task.due_at = after_open_time(tx.now, hold, settings.sending.hours, settings.company)


def _time_out(tx: Transaction, settings: Settings, task: Task) -> None:
    patience = timedelta(hours=settings.sending.approval_hours)
    if after_open_time(task.state_since, patience, settings.sending.hours, settings.company) <= tx.now:
        tx.tasks.move(task, State.CANCELLED, reason=Ending.NOT_APPROVED_IN_TIME)


def _follow_up(tx: Transaction, settings: Settings, task: Task) -> None:
    mail, draft = tx.mails.get(task.mail_id), tx.drafts.get(task.draft_id)
    is_reply = task.action in (Action.SEND, Action.PLACE_DRAFT)
    if is_reply and (draft.fate is not Fate.OPEN or mail.stage is not Stage.OPEN):
        return
    in_shadow = tx.ladder.rung(draft.intent).phase is Phase.SHADOW
    if task.reason == Ending.GMAIL_BUSY and in_shadow and task.action is not Action.DELETE_DRAFT:
        then = Then.DRAFT if is_reply else Then.NOTHING  # Demoted while it ran: Shadow writes nothing.
    elif task.reason == Ending.GMAIL_BUSY and task.retries < settings.sending.max_retries:
        tx.tasks.move(task, State.PREPARED)  # Gmail did nothing, so this cannot write twice.
        task.due_at = tx.now + timedelta(seconds=settings.work.retry_seconds * 4**task.retries)
        return
    else:
        then = _then(tx, settings, task) if is_reply else Then.NOTHING
    if then is Then.DRAFT:
        draft.mode = Mode.SHADOW if in_shadow else Mode.SUGGEST
        route(tx, mail, draft)
    elif then is Then.REDRAFT:
        tx.mails.advance(mail, Stage.SORT)
    elif then is Then.PERSON:
        settle(tx, draft, fate_when_overtaken(tx, draft, tx.now, settings))
        # Whoever changed the thread or cancelled the draft already knows.
        quiet = task.reason in (Refusal.THREAD_CHANGED, Ending.BY_PERSON)
        (hand_over if quiet else hand_back)(tx, mail, task.reason or "")
    elif task.action is Action.DELETE_DRAFT and task.state is State.FAILED and task.result_id is None:
        tx.notices.announce(News.DRAFT_LEFT, mail_id=mail.id)


def _then(tx: Transaction, settings: Settings, task: Task) -> Then:
    if task.action is Action.PLACE_DRAFT and task.reason == Ending.BY_PERSON:
        return Then.PERSON
    then = THEN.get(task.reason, Then.PERSON)
    if then is Then.REDRAFT:
        sends = sum(other.action is Action.SEND for other in tx.tasks.of_draft(task.draft_id or 0))
        return Then.PERSON if sends > settings.sending.max_retries else then
    return then
