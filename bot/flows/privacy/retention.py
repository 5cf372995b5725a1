"""Old mail loses its text and its address. The figures stay."""

import time
from collections.abc import Iterator
from datetime import timedelta
from typing import TypeVar

import structlog

from bot.flows.desk import Desk
from bot.flows.mail.routing import clear_away
from bot.flows.privacy.forgetting import redraw_cards, unlearn
from core.settings.privacy import PrivacySettings
from storage.tables import Lesson, LessonKind, Priority
from storage.transaction import Transaction

log = structlog.get_logger()

T = TypeVar("T")
_BATCH = 25
_BREATH_SECONDS = 0.05  # Long enough for another process to get its turn at SQLite.


def drop_old_text(desk: Desk) -> None:
    database, rules = desk.database, desk.settings.privacy
    with database.read() as tx:
        cutoff = tx.now - timedelta(days=rules.keep_text_days)
        contacts = tx.privacy.contacts_silent_since(cutoff)
        mails = tx.privacy.holding_text_from_before(cutoff)
        lessons = [lesson.id for lesson in tx.privacy.lessons_from_before(cutoff) if _expires(lesson, rules)]
    with database.write() as tx:
        tx.asked.drop_expired()
    for names in _in_batches(contacts):  # First, since only their mail tells how old they are.
        with database.write() as tx:
            tx.privacy.drop_contacts(names)
    for ids in _in_batches(lessons):
        with database.write() as tx:
            unlearn(tx, [lesson for lesson in map(tx.lessons.get, ids) if _expires(lesson, rules)])
    for ids in _in_batches(mails):
        with database.write() as tx:
            _drop(tx, ids)
    if mails or lessons:
        log.info("retention.done", mails=len(mails), lessons=len(lessons))


def _expires(lesson: Lesson, rules: PrivacySettings) -> bool:
    """What an admin typed or approved stays for as long as it is in force."""
    if lesson.adopted_at is None or lesson.dropped_at:
        return lesson.kind not in (LessonKind.ADD_PHRASE, LessonKind.REMOVE_PHRASE)
    return lesson.kind is LessonKind.CORRECTION and not rules.keep_corrections


def _drop(tx: Transaction, due: list[int]) -> None:
    """Cards and ignored drafts go too: without the address, a later erasure could not find them."""
    ids = {mail.id for mail in tx.privacy.at_rest(due)}
    for draft in tx.privacy.ignored_drafts(ids):
        clear_away(tx, draft)
    tx.privacy.drop_text(ids)
    redraw_cards(tx, ids)
    for card in tx.outbox.made_stale:
        if card.ts:
            card.priority = Priority.UPKEEP


def _in_batches(items: list[T]) -> Iterator[list[T]]:
    for start in range(0, len(items), _BATCH):
        yield items[start : start + _BATCH]
        time.sleep(_BREATH_SECONDS)
