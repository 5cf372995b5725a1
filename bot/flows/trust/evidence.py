"""Turns what happens to a draft into evidence."""

from datetime import datetime

from core.hours import after_working_days
from core.ladder import Fate, Mode
from core.settings.root import Settings
from core.tasks import Action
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


def placed_at(tx: Transaction, draft: Draft) -> datetime | None:
    """When it first stood in Gmail, also if we have deleted it since to refresh it."""
    placings = (
        one for one in tx.tasks.of_draft(draft.id) if one.action is Action.PLACE_DRAFT and one.result_id
    )
    return next((tx.tasks.last_attempt(one.id).started_at for one in placings), None)


def fate_when_overtaken(tx: Transaction, draft: Draft, at: datetime, settings: Settings) -> Fate:
    """The team gets a working day to use a draft. Else an ignored one would escape the count."""
    since, days = placed_at(tx, draft), settings.ladder.overtaken_within_working_days
    return (
        Fate.IGNORED if since and at > after_working_days(since, days, settings.company) else Fate.WITHDRAWN
    )
