"""Where a mail and its draft go: to Slack, to the gateway or to a person, and how they come back."""

from enum import StrEnum

from bot.flows.mail.labels import put_label_on
from bot.flows.notices import News
from bot.flows.tasks.making import approved, gmail_task
from bot.flows.trust.evidence import fate_when_overtaken, placed_at, settle
from core.ladder import Fate, Mode
from core.settings.root import Settings
from core.tasks import BOT, WAITING, Action, Ending, State
from storage.sightings import DRAFT
from storage.tables import CardKind, Draft, Mail, MailKind, Priority, Stage
from storage.transaction import Transaction


class Handover(StrEnum):
    """The flows' own reasons to hand a mail over. Sorting, facts, the agent and the gateway have theirs."""

    UNREADABLE = "unreadable"
    KEPT_FAILING = "kept_failing"
    NO_ADDRESS = "no_address"
    THREAD_WITH_PERSON = "thread_with_person"
    SORTED_BY_PERSON = "sorted_by_person"
    DRAFT_TAKEN_BACK = "draft_taken_back"
    LEFT_BEHIND = "left_behind"
    OTHER_SENDER = "other_sender"
    CROSSED = "crossed"
    NEVER_WRITTEN = "never_written"
    UNLISTED_FORM = "unlisted_form"
    BOUNCED = "bounced"
    BUDGET_SPENT = "budget_spent"


def route(tx: Transaction, mail: Mail, draft: Draft) -> None:
    mail.handover = mail.handed_over_at = None
    tx.mails.advance(mail, Stage.OPEN)
    calm = Priority.HISTORY if mail.from_history else Priority.DRAFT
    tx.outbox.show(CardKind.MAIL, mail.id, Priority.SEND if draft.mode is Mode.SEND else calm)
    if draft.mode is Mode.SHADOW:
        return
    if draft.mode is Mode.SEND:
        # It stays prepared until its card is up: a hold that nobody can see stops nothing.
        tx.tasks.prepare(gmail_task(Action.SEND, mail, draft))
    else:
        approved(tx, gmail_task(Action.PLACE_DRAFT, mail, draft))
    put_label_on(tx, mail, draft)


def hand_over(tx: Transaction, mail: Mail, reason: str, detail: str | None = None) -> None:
    if mail.closed_at:
        return
    mail.kind, mail.handover, mail.handed_over_at, mail.reminded_at = MailKind.CUSTOMER, reason, tx.now, None
    tx.mails.advance(mail, Stage.OPEN)
    text = tx.mails.text(mail.id)
    text.detail = detail or ""
    tx.mails.store_text(text)
    tx.audit.record(BOT, "mail.handed_over", mail_id=mail.id, detail=reason)
    tx.outbox.show(CardKind.MAIL, mail.id, Priority.PERSON)


def hand_back(tx: Transaction, mail: Mail, reason: str, detail: str | None = None) -> None:
    """Hand over a mail whose card the team has already passed. An update to a card notifies nobody."""
    card = tx.outbox.find(CardKind.MAIL, mail.id)
    if card and card.ts and not mail.closed_at:
        tx.notices.announce(News.NEEDS_PERSON, mail_id=mail.id, reason=reason)
    hand_over(tx, mail, reason, detail)


def give_up(tx: Transaction, settings: Settings, mail: Mail, reason: str, detail: str) -> None:
    """No draft can be made. One from an earlier turn is out of date, and must not be sent."""
    if draft := tx.drafts.latest_for(mail.id):
        take_back(tx, draft, fate_when_overtaken(tx, draft, tx.now, settings))
        hand_back(tx, mail, reason, detail)
    else:
        hand_over(tx, mail, reason, detail)


def close(tx: Transaction, mail: Mail, *, by: str | None = None, fate: Fate = Fate.WITHDRAWN) -> None:
    """`fate` is for its draft, if that is still open."""
    if draft := tx.drafts.latest_for(mail.id):
        take_back(tx, draft, fate)
    mail.closed_at, mail.closed_by = tx.now, by
    tx.mails.advance(mail, Stage.DONE)
    tx.audit.record(by or BOT, "mail.closed" if by else "mail.answered", mail_id=mail.id)
    tx.outbox.refresh(CardKind.MAIL, mail.id)
    _hand_over_left_behind(tx, mail.thread_id)


def _hand_over_left_behind(tx: Transaction, thread_id: str) -> None:
    """An overtaken mail waits for the reply to the one that overtook it, and that may never come."""
    mails = [mail for mail in tx.mails.in_thread(thread_id) if mail.kind is MailKind.CUSTOMER]
    for mail in mails if mails and mails[-1].closed_at else ():
        if mail.stage is Stage.OPEN and not mail.handover:
            draft = tx.drafts.latest_for(mail.id)
            if draft is None or draft.fate is not Fate.OPEN:
                hand_over(tx, mail, Handover.LEFT_BEHIND)


def take_back(tx: Transaction, draft: Draft, fate: Fate) -> None:
    """The draft is not wanted any more. One that never reached Gmail is simply withdrawn."""
    if draft.fate is Fate.OPEN:
        settle(tx, draft, fate if placed_at(tx, draft) else Fate.WITHDRAWN)
    clear_away(tx, draft)


def clear_away(tx: Transaction, draft: Draft) -> None:
    """Stop the draft's waiting tasks, and have it deleted from Gmail if nobody has touched it."""
    tasks = tx.tasks.of_draft(draft.id)
    for task in tasks:
        task.needs_follow_up &= task.action is Action.DELETE_DRAFT
        if task.state in WAITING and task.action in (Action.SEND, Action.PLACE_DRAFT):
            tx.tasks.move(task, State.CANCELLED, reason=Ending.LAPSED)
    writes = [
        task
        for task in tasks
        if task.action in (Action.PLACE_DRAFT, Action.DELETE_DRAFT) and task.reason != Ending.NOT_OUR_DRAFT
    ]
    placing = writes[-1] if writes and writes[-1].action is Action.PLACE_DRAFT else None
    if placing and (placing.state is State.RUNNING or is_unedited(tx, draft)):
        approved(tx, gmail_task(Action.DELETE_DRAFT, tx.mails.get(draft.mail_id), draft))


def is_unedited(tx: Transaction, draft: Draft) -> bool:
    """As far as the watcher knows. The gateway looks again before it deletes."""
    if draft.gmail_id is None:
        return False
    sighting = tx.sightings.find(draft.gmail_id, DRAFT)
    return sighting is None or sighting.gone_at is None


def was_touched(tx: Transaction, draft: Draft) -> bool:
    """We left it in Gmail, and a person has edited, sent or discarded it."""
    return draft.gmail_id is not None and not is_unedited(tx, draft)
