"""A write counts as done only once the read-only side has seen it.

Gmail's history usually shows it within a poll. If it does not, the bot looks in the thread itself.
"""

from datetime import timedelta

from bot.flows.desk import Desk
from bot.flows.mail.replies import confirm_send, find_send
from bot.flows.mail.routing import clear_away
from core.ladder import Fate
from core.tasks import Action, Ending, State
from gmail.client import ThreadMessage
from gmail.errors import NotFound
from storage.sightings import DRAFT
from storage.tables import Task
from storage.transaction import Transaction

_LOOKS = 15  # Within the time that a task may stay unseen.


def verify_tasks(desk: Desk) -> None:
    patience = timedelta(minutes=desk.settings.sending.verify_minutes)
    look_every, to_look_for = patience / _LOOKS, []
    with desk.database.write() as tx:
        for task in tx.tasks.in_state([State.RUNNING, State.VERIFYING]):
            if task.state is State.RUNNING:
                if task.lease_until and task.lease_until <= tx.now:  # The gateway died while writing.
                    tx.tasks.move(task, State.VERIFYING)
            elif _in_history(tx, task):
                tx.tasks.move(task, State.COMPLETED)
            elif task.due_at and task.due_at <= tx.now:
                last_look = tx.now - task.state_since >= patience
                if task.due_at > task.state_since + patience:
                    tx.tasks.move(task, State.FAILED, reason=Ending.UNSEEN)
                elif last_look or task.result_id is None or tx.now - task.state_since >= look_every:
                    task.due_at = tx.now + look_every
                    to_look_for.append(task)
    for task in to_look_for:
        _look_in_thread(desk, task)


def _in_history(tx: Transaction, task: Task) -> bool:
    """A send is not among these: it is confirmed when its mail is read, and its recipient with it."""
    match task.action:
        case Action.PLACE_DRAFT:
            return bool(task.result_id and tx.sightings.find(task.result_id, DRAFT))
        case Action.LABEL if not task.takes_label_off:
            return bool(
                task.result_id and tx.sightings.find(tx.mails.get(task.mail_id).gmail_id, task.result_id)
            )
        case Action.DELETE_DRAFT:
            sighting = tx.sightings.find(task.input.get("gmail_id", ""), DRAFT)
            return bool(sighting and sighting.gone_at)
        case _:
            return False


def _look_in_thread(desk: Desk, seen: Task) -> None:
    try:
        thread = desk.gmail.thread(seen.thread_id or "")
    except NotFound:
        thread = []
    with desk.database.write() as tx:
        task = tx.tasks.get(seen.id)
        if task.state is not State.VERIFYING:
            return
        if task.action is Action.SEND:
            for message in thread:
                if message.is_sent and find_send([task], message.envelope.task_marker, message.id):
                    confirm_send(tx, task, message.envelope.recipients)
        elif _in_thread(tx, task, thread):
            tx.tasks.move(task, State.COMPLETED)
        elif task.action is Action.DELETE_DRAFT and task.result_id is None:
            tx.tasks.move(task, State.FAILED, reason=Ending.GMAIL_BUSY)  # Unlike a send, it may be repeated.


def _in_thread(tx: Transaction, task: Task, thread: list[ThreadMessage]) -> bool:
    if task.action is Action.LABEL:
        gmail_id = tx.mails.get(task.mail_id).gmail_id
        is_on = any(task.result_id in message.labels for message in thread if message.id == gmail_id)
        return is_on != task.takes_label_off
    if task.action is Action.DELETE_DRAFT:
        return all(message.id != task.input.get("gmail_id") for message in thread)
    for message in thread:
        if message.is_draft and message.envelope.task_marker == str(task.id):
            draft = tx.drafts.get(task.draft_id)
            # If we know our message, another one with our marker is a person's edit of it.
            task.result_id = draft.gmail_id = task.result_id or message.id
            if draft.fate is not Fate.OPEN:
                clear_away(tx, draft)
            return True
    return False
