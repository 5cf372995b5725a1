"""Asking for an erasure, and what happens the moment that it is approved."""

import re

from bot.flows.denied import Denied
from bot.flows.mail.routing import close, take_back
from core.ladder import Fate
from core.tasks import BOT, Action, State
from storage.tables import CardKind, Mail, MailKind, Priority, Stage, Task
from storage.tables.privacy import Erasure
from storage.transaction import Transaction

_ADDRESS = re.compile(r"[^@\s<>,;]{1,64}@(?:[\w-]{1,63}\.)+[\w-]{2,63}")
_LONGEST_ADDRESS = 254


def parse_address(typed: str) -> str:
    address = typed.strip("<>` ").lower().removeprefix("mailto:")
    if len(address) > _LONGEST_ADDRESS or not address.isprintable() or not _ADDRESS.fullmatch(address):
        raise Denied("not_an_address")
    return address


def ask_to_erase(tx: Transaction, address: str, by: str) -> Task:
    """Asking again gives the same task."""
    if address == tx.mailbox.address:
        raise Denied("own_address")
    if earlier := tx.privacy.erasure_of(address):
        task = tx.tasks.get(earlier.task_id)
        if task.state is State.FAILED:
            tx.tasks.move(task, State.PREPARED, by=by)
    else:
        task = tx.tasks.prepare(Task(action=Action.ERASE, requested_by=by))
        tx.privacy.add(Erasure(task_id=task.id, address=address))
    if task.state is State.PREPARED:
        tx.tasks.move(task, State.AWAITING_APPROVAL)
    return task


def begin_erasing(tx: Transaction, task: Task) -> None:
    """From here on there is no way back, and no waiting reply leaves."""
    tx.tasks.move(task, State.RUNNING)
    for mail in tx.privacy.mails_of(tx.privacy.erasure(task.id).address):
        stop_work_on(tx, mail, task.approved_by or BOT)


def stop_work_on(tx: Transaction, mail: Mail, by: str) -> None:
    """Closing a mail ends its lease, so a worker that still has its text in hand stores nothing."""
    for draft in tx.privacy.drafts_for(mail.id):
        take_back(tx, draft, Fate.WITHDRAWN)
    if mail.kind is MailKind.CUSTOMER and mail.stage is not Stage.DONE:
        close(tx, mail, by=by)
        if not tx.outbox.find(CardKind.MAIL, mail.id):  # No mail vanishes unseen.
            tx.outbox.show(CardKind.MAIL, mail.id, Priority.PERSON)
