"""Drafts that were thrown away, left lying, or never written."""

from datetime import timedelta

from bot.flows.mail.routing import Handover, hand_back, take_back
from bot.flows.trust.evidence import placed_at, settle
from core.hours import after_working_days
from core.ladder import Fate, Mode
from core.settings.root import Settings
from storage.tables import Draft
from storage.transaction import Transaction


def settle_unused_drafts(tx: Transaction, settings: Settings) -> None:
    """Editing and sending also make a draft vanish, but then another draft or a reply follows."""
    rules, polled_at = settings.ladder, tx.mailbox.polled_at
    if polled_at is None:
        return
    # Only what the watcher has seen, and the bot has read, can show that no reply came.
    grace = timedelta(minutes=rules.discarded_after_minutes)
    if tx.mails.has_unread_before(polled_at - grace / 2):
        return
    for draft in tx.drafts.open_but_vanished(before=polled_at - grace):
        settle(tx, draft, Fate.DISCARDED)
    days = rules.ignored_after_working_days
    for draft in tx.drafts.open_made_before(polled_at - timedelta(days=days)):
        if polled_at > after_working_days(placed_at(tx, draft) or draft.made_at, days, settings.company):
            _expire(tx, draft)


def _expire(tx: Transaction, draft: Draft) -> None:
    if draft.gmail_id:
        settle(tx, draft, Fate.IGNORED)
    elif draft.mode is Mode.SHADOW:
        settle(tx, draft, Fate.WITHDRAWN)
    else:  # It still waits for the gateway, and nothing would keep its facts fresh from here on.
        take_back(tx, draft, Fate.IGNORED)
        hand_back(tx, tx.mails.get(draft.mail_id), Handover.NEVER_WRITTEN)
