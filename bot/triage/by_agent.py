"""The classifier that asks the language model."""

from collections.abc import Mapping, Sequence

from bot.agent_client import AgentClient
from bot.triage.decision import Decider, Guess, Reason
from core.contract import ClassifyRequest, IntentBrief
from core.handover import NeedsPerson
from core.intents import OUT_OF_SCOPE, Intent
from core.lessons import Example

# Every call carries the examples, and the company pays for each.
_MAX_EXAMPLES = 10
_MAX_EXAMPLE_CHARACTERS = 300
_MAX_CHARACTERS_IN_ALL = 30_000


class ByAgent:
    def __init__(
        self, agent: AgentClient, descriptions: Mapping[str, str], examples: Sequence[Example]
    ) -> None:
        self._agent = agent
        room = min(_MAX_EXAMPLES, _MAX_CHARACTERS_IN_ALL // _MAX_EXAMPLE_CHARACTERS // len(descriptions)) or 1
        self._briefs = tuple(
            IntentBrief(name=name, description=description, examples=_shareable(examples, name)[-room:])
            for name, description in descriptions.items()
        )

    @classmethod
    def for_intents(
        cls, agent: AgentClient, intents: Mapping[str, Intent], corrections: Sequence[Example]
    ) -> "ByAgent":
        written = [
            Example(text, name, approved=True) for name, each in intents.items() for text in each.examples
        ]
        return cls(
            agent, {name: each.description for name, each in intents.items()}, [*corrections, *written]
        )

    def guess(self, subject: str, text: str) -> Guess:
        try:
            answer = self._agent.classify(ClassifyRequest(subject=subject, text=text, intents=self._briefs))
        except NeedsPerson as doubt:
            return Guess(
                best="", confidence=0, decided_by=Decider.AGENT, objection=doubt.reason, detail=doubt.detail
            )
        if answer.intent == OUT_OF_SCOPE:
            return Guess(
                best="",
                confidence=answer.confidence,
                decided_by=Decider.AGENT,
                objection=Reason.NOT_IN_SCOPE,
                tokens=answer.tokens,
            )
        return Guess(
            best=answer.intent,
            confidence=answer.confidence,
            decided_by=Decider.AGENT,
            objection=Reason.PARTLY_OUT_OF_SCOPE if answer.partly_out_of_scope else None,
            tokens=answer.tokens,
        )


def _shareable(examples: Sequence[Example], intent: str) -> tuple[str, ...]:
    return tuple(e.text[:_MAX_EXAMPLE_CHARACTERS] for e in examples if e.approved and e.intent == intent)
