"""Sort, gather and draft, storing nothing. The service, `explain` and `replay` all go through here."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache, partial

from bot.agent_client import AgentClient
from bot.drafting import Drafter, Wording
from bot.facts import Facts, Gatherer
from bot.flows.mail.routing import Handover
from bot.triage import Sorter
from core.handover import NeedsPerson
from core.lessons import Lessons
from core.question import Question
from core.settings.root import Settings


@dataclass(frozen=True)
class Answer:
    facts: Facts
    wording: Wording


class Brain:
    def __init__(
        self, settings: Settings, gatherer: Gatherer, drafter: Drafter, agent: AgentClient | None
    ) -> None:
        self.gatherer = gatherer
        self.drafter = drafter
        self.has_model = agent is not None
        self._settings = settings
        self._agent = agent
        # One for today's lessons, and one for each intent in Send.
        self._sorters = lru_cache(len(settings.intents) + 2)(partial(Sorter, settings))

    def sorter(self, lessons: Lessons, *, with_model: bool = True) -> Sorter:
        return self._sorters(lessons, self._agent if with_model else None)

    def agent_answers(self) -> bool:
        return self._agent is None or self._agent.answers()

    def facts(
        self,
        intent: str,
        question: Question,
        now: datetime,
        taken_slots: Collection[datetime] = (),
        offered_slots: Collection[datetime] = (),
    ) -> Facts:
        if intent not in self._settings.intents:
            raise NeedsPerson("unknown_label")
        return self.gatherer.gather(
            self._settings.intents[intent].route,
            question,
            now=now,
            taken_slots=taken_slots,
            offered_slots=offered_slots,
        )

    def answer(
        self,
        intent: str,
        question: Question,
        now: datetime,
        *,
        taken_slots: Collection[datetime] = (),
        style_examples: Sequence[str] = (),
        signature: str = "",
    ) -> Answer | NeedsPerson:
        if not question.address:
            return NeedsPerson(Handover.NO_ADDRESS)
        try:
            facts = self.facts(intent, question, now, taken_slots)
            return Answer(
                facts, self.drafter.draft(intent, question, facts, style_examples, signature=signature)
            )
        except NeedsPerson as doubt:
            return doubt
