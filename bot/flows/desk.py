from dataclasses import dataclass

from bot.flows.mail.deciding import Brain
from core.settings.root import Settings
from gmail.client import GmailClient
from storage.database import Database


@dataclass(frozen=True)
class Desk:
    """What the flows that reach outside the database work with."""

    settings: Settings
    database: Database
    gmail: GmailClient
    brain: Brain
