from datetime import date

from core.settings.root import Settings
from storage.transaction import Transaction


def today(tx: Transaction, settings: Settings) -> date:
    return settings.company.day_of(tx.now)
