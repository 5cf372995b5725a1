"""Turns what happens to a draft into evidence."""

from datetime import datetime, timedelta

from core.hours import after_working_days
from core.ladder import Fate, Mode
from core.settings.root import Settings
from promotion.evidence import Trial
from storage.tables import CardKind, Draft, Rung
from storage.transaction import Transaction


def trials(tx: Transaction, rung: Rung, mode: Mode) -> list[Trial]:
    return [Trial(*row) for row in tx.drafts.evidence(rung.intent, rung.epoch, mode)]


def trial_of(draft: Draft) -> Trial:
    return Trial(*(getattr(draft, name) for name in Trial._fields))


def weigh(tx: Transaction, draft: Draft) -> None:
    """Call this after any change to what is known of a draft."""
    unused = draft.fate in (Fate.DISCARDED, Fate.IGNORED)
    failed_in_gmail = draft.mode is not Mode.SHADOW and (unused or bool(draft.faults))
    draft.bad_at = (draft.bad_at or tx.now) if draft.flagged or draft.corrected or failed_in_gmail else None
    tx.ladder.enrol(draft.intent).needs_review = True
    tx.outbox.refresh(CardKind.MAIL, draft.mail_id)


def settle(tx: Transaction, draft: Draft, fate: Fate) -> None:
    draft.fate = fate
    weigh(tx, draft)


def fate_when_overtaken(draft: Draft, at: datetime, settings: Settings) -> Fate:
    """The team gets a working day to use a draft. Else an ignored one would escape the count."""
    limit = after_working_days(draft.made_at, settings.ladder.overtaken_within_working_days, settings.company)
    return Fate.IGNORED if draft.gmail_id and at > limit else Fate.WITHDRAWN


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
        if polled_at > after_working_days(draft.made_at, days, settings.company):
            settle(tx, draft, Fate.IGNORED if draft.gmail_id else Fate.WITHDRAWN)
