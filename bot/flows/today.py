from datetime import date

from core.settings.root import Settings
from storage.transaction import Transaction


def today(tx: Transaction, settings: Settings) -> date:
    """On the company's clock."""
    return tx.now.astimezone(settings.company.time_zone).date()
