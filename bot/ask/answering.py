"""Hands a routed question to people, templates or knowledge."""

from dataclasses import dataclass
from datetime import datetime
from typing import assert_never

from bot.ask.answer import Answer
from bot.ask.knowledge import from_knowledge, list_documents, look_up
from bot.ask.people import about_people
from bot.ask.routing import Request
from bot.ask.templates import find_template
from bot.ask.topics import AskTopic
from bot.drafting import Drafter
from bot.facts import Gatherer
from core.catalogue import Texts
from core.settings.root import Settings


@dataclass(frozen=True)
class Answerer:
    settings: Settings
    gatherer: Gatherer
    drafter: Drafter

    @property
    def _texts(self) -> Texts:
        return Texts(self.settings.company.language)

    def answer(self, request: Request, now: datetime) -> Answer:
        match request.topic:
            case AskTopic.CORRECTION | AskTopic.FRUSTRATION:
                return Answer(self._texts(f"ask.{request.topic.name.lower()}"))
            case AskTopic.OFF_TOPIC:
                opening = self._texts("ask.off_topic") if request.phrase else ""
                return Answer(f"{opening} {self._texts('ask.help')}".strip())
            case AskTopic.DOCUMENTS:
                return list_documents(self.gatherer, self._texts)
            case AskTopic.SKILL | AskTopic.COLLEAGUE:
                today = self.settings.company.day_of(now)
                return about_people(request, self.settings, today) or self._beyond_the_team(request, now)
            case AskTopic.TEMPLATE:
                return find_template(request, self.settings, self.gatherer, self.drafter, now)
            case AskTopic.KNOWLEDGE:
                return from_knowledge(look_up(request.text, request.anchor, self.gatherer, now), self._texts)
            case _:
                assert_never(request.topic)

    def _beyond_the_team(self, request: Request, now: datetime) -> Answer:
        """Not every "wie" is a colleague: "wie is onze vervoerder?" may be in the documents."""
        found = look_up(request.text, "", self.gatherer, now)
        return from_knowledge(found, self._texts) if found.answers else Answer(self._texts("ask.nobody"))
