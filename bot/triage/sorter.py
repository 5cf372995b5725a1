"""Rules first, then a classifier, then the threshold."""

from typing import TYPE_CHECKING

from bot.rules import MailRules, find_anchor
from bot.triage.built_in import BuiltIn
from bot.triage.decision import Decider, Decision, Reason
from core.intents import OUT_OF_SCOPE
from core.lessons import Lessons
from core.question import Question
from core.settings.root import Settings

if TYPE_CHECKING:
    from bot.agent_client import AgentClient


class Sorter:
    def __init__(
        self, settings: Settings, lessons: Lessons = Lessons(), agent: "AgentClient | None" = None
    ) -> None:  # noqa: B008
        self._settings = settings
        self._rules = MailRules(lessons.phrases)
        self._classifier = BuiltIn(settings)

    def sort(self, question: Question) -> Decision:
        if stop := self._rules.stop(question):
            return Decision(
                intent=OUT_OF_SCOPE,
                confidence=1,
                reason=stop.target,
                decided_by=Decider.RULE,
                detail=stop.phrase,
            )
        anchor = find_anchor(question.text, question.earlier)
        guess = self._classifier.guess(question.subject, f"{anchor}\n\n{question.text}")
        sure = guess.confidence >= self._settings.sorting.min_confidence
        return Decision(
            intent=guess.best if sure else OUT_OF_SCOPE,
            best=guess.best,
            confidence=guess.confidence,
            reason=Reason.RECOGNISED if sure else Reason.LOW_CONFIDENCE,
            decided_by=Decider.BUILT_IN,
            anchor=anchor,
        )
