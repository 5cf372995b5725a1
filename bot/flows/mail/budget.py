"""The model's daily budget, so that a flood of mail cannot run up a bill."""

from bot.flows.today import today
from core.settings.root import Settings
from storage.tables import Mail
from storage.transaction import Transaction


def spend(tx: Transaction, settings: Settings, mail: Mail | None, tokens: int) -> None:
    if mail:
        mail.tokens += tokens
    if tokens:
        tx.mailbox.tokens_spent, tx.mailbox.tokens_day = _spent(tx, settings) + tokens, today(tx, settings)


def is_spent(tx: Transaction, settings: Settings) -> bool:
    return _spent(tx, settings) >= settings.model.daily_tokens


def _spent(tx: Transaction, settings: Settings) -> int:
    return tx.mailbox.tokens_spent if tx.mailbox.tokens_day == today(tx, settings) else 0
