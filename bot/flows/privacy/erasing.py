"""Carrying out an approved erasure. Each step can be repeated, so a killed process loses nothing."""

from datetime import timedelta
from enum import StrEnum

from bot.flows.desk import Desk
from bot.flows.mail.routing import Handover, hand_back, is_unedited, take_back
from bot.flows.privacy.forgetting import redraw_cards, unlearn
from bot.flows.privacy.requests import stop_work_on
from bot.flows.privacy.search import Search
from core.ladder import Fate
from core.settings.root import Settings
from core.tasks import BOT, UNDER_WAY, Action, Ending, State
from storage.database import Database
from storage.privacy import Record
from storage.purging import purge
from storage.tables import CardKind, Stage, Task
from storage.tables.privacy import Erasure
from storage.transaction import Transaction

_PASSES = 3  # The search holds no lock, so a row can be written behind its back.


class Unreached(StrEnum):
    """Each has a text in the catalogue under `erasure.`."""

    EDITED_DRAFTS = "edited_drafts"
    UNDELETED_DRAFTS = "undeleted_drafts"
    STALE_CARDS = "stale_cards"


def carry_out_erasures(desk: Desk) -> None:
    with desk.database.read() as tx:
        tasks = tx.tasks.in_state([State.RUNNING, State.VERIFYING], Action.ERASE)
    for task in tasks:
        carry_on(desk.database, desk.settings, task.id)


def carry_on(database: Database, settings: Settings, task_id: int) -> None:
    """Take the erasure as far as it can go now."""
    _clear_database(database, task_id)
    with database.read() as tx:
        if tx.tasks.get(task_id).state is not State.VERIFYING:
            return
        purged = tx.privacy.erasure(task_id).purged
    if purged or purge(database):
        with database.write() as tx:
            tx.privacy.erasure(task_id).purged = True
            _finish(tx, settings, tx.tasks.get(task_id))


def _clear_database(database: Database, task_id: int) -> None:
    """Done only when a search from scratch finds nothing."""
    with database.read() as tx:
        search = Search(tx.privacy.erasure(task_id).address)
    for passes_left in range(_PASSES, -1, -1):
        with database.read() as tx:
            if not _may_clear(tx, tx.tasks.get(task_id)):
                return
            found = search.run(tx)
        with database.write() as tx:
            task, erasure = tx.tasks.get(task_id), tx.privacy.erasure(task_id)
            if not _may_clear(tx, task):
                return
            if not found:
                erasure.address = ""
                tx.privacy.drop_questions()
                tx.tasks.move(task, State.VERIFYING)
                task.due_at = None  # Gmail has nothing to show of this task.
            elif passes_left:
                _take_out(tx, task, erasure, search)
            else:
                tx.tasks.move(task, State.FAILED, reason=Ending.STILL_FOUND)
            erasure.cards = sorted({*erasure.cards, *(card.id for card in tx.outbox.made_stale)})


def _may_clear(tx: Transaction, task: Task) -> bool:
    """Not while something that may be the customer's has yet to be stored: unread mail, or a send."""
    if task.state is not State.RUNNING or tx.mails.has_unread_before(task.state_since):
        return False
    address = tx.privacy.erasure(task.id).address
    sends = tx.tasks.in_state([State.RUNNING, State.VERIFYING], Action.SEND)
    return all(tx.mails.text(send.mail_id).address != address for send in sends)


def _take_out(tx: Transaction, task: Task, erasure: Erasure, search: Search) -> None:
    for mail_id in search.mails:
        stop_work_on(tx, tx.mails.get(mail_id), task.approved_by or BOT)
    tx.privacy.drop_text(search.mails)
    tx.privacy.drop_contacts([search.address])
    unlearn(tx, tx.privacy.lessons_from(search.mails))
    redacted = [record for record in search.mentions if tx.privacy.rewrite(record, search.redact)]
    for record in redacted:
        _see_to_redacted(tx, record)
    redraw_cards(tx, search.mails | {record.mail_id for record in redacted if record.mail_id})
    erasure.mails = sorted({*erasure.mails, *search.mails})
    erasure.mentions += len(redacted)


def _see_to_redacted(tx: Transaction, record: Record) -> None:
    """A text with a gap in it is neither taught nor sent."""
    match record.table:
        case "lesson":
            unlearn(tx, [tx.lessons.get(*record.key)])
        case "draft_text" if (draft := tx.drafts.get(*record.key)).fate is Fate.OPEN:
            take_back(tx, draft, Fate.WITHDRAWN)
            hand_back(tx, tx.mails.get(draft.mail_id), Handover.DRAFT_TAKEN_BACK)
        case "mail_text" if (mail := tx.mails.get(*record.key)).stage is Stage.SORT:
            tx.mails.advance(mail, Stage.SORT)  # Its worker starts again, from the text as it is now.
        case "notice":
            tx.outbox.refresh(CardKind.NOTICE, *record.key)


def _finish(tx: Transaction, settings: Settings, task: Task) -> None:
    """Gmail and Slack get as long as any task gets. What they have not done by then is listed."""
    if task.state is not State.VERIFYING:
        return
    erasure = tx.privacy.erasure(task.id)
    stale_cards = tx.privacy.not_yet_updated(set(erasure.cards))
    writing = any(
        one.state in UNDER_WAY or one.needs_follow_up
        for mail_id in erasure.mails
        for one in tx.tasks.of_mail(mail_id)
        if one.action is not Action.LABEL
    )
    patience = timedelta(minutes=settings.sending.verify_minutes)
    if (stale_cards or writing) and tx.now < task.state_since + patience:
        return
    unreached = _drafts_left(tx, erasure.mails) | {Unreached.STALE_CARDS: stale_cards}
    erasure.unreached = {what: ids for what, ids in unreached.items() if ids}
    tx.tasks.move(task, State.COMPLETED)


def _drafts_left(tx: Transaction, mail_ids: list[int]) -> dict[Unreached, list[int]]:
    """The mails, one a thread, that still have a draft in Gmail."""
    edited: dict[str, int] = {}
    undeleted: dict[str, int] = {}
    for mail in map(tx.mails.get, mail_ids):
        if any(is_unedited(tx, draft) for draft in tx.privacy.drafts_for(mail.id)):
            undeleted[mail.thread_id] = mail.id
        elif tx.privacy.drafts_in_thread(mail.thread_id):
            edited.setdefault(mail.thread_id, mail.id)
    return {
        Unreached.UNDELETED_DRAFTS: list(undeleted.values()),
        Unreached.EDITED_DRAFTS: [mail_id for thread, mail_id in edited.items() if thread not in undeleted],
    }
