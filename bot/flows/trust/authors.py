"""Notices a new model or template before the next mail does."""

from contextlib import suppress

from bot.flows.desk import Desk
from bot.flows.trust.phases import note_author
from core.handover import NeedsPerson


def check_authors(desk: Desk) -> None:
    with suppress(NeedsPerson):  # While the agent is down, nothing is drafted either.
        authors = {intent: desk.brain.drafter.author(intent) for intent in desk.settings.intents}
        with desk.database.write() as tx:
            for intent, author in authors.items():
                note_author(tx, desk.settings, intent, author)
