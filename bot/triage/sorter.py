"""Rules first, then a classifier, then the threshold."""

from dataclasses import replace

from bot.agent_client import AgentClient
from bot.rules import MailRules, find_anchor, is_follow_up, is_reply
from bot.triage.built_in import BuiltIn
from bot.triage.by_agent import ByAgent
from bot.triage.by_phrase import ByPhrase
from bot.triage.cues import asks
from bot.triage.decision import Classifier, Decider, Decision, Guess, Reason
from core.intents import OUT_OF_SCOPE, Route
from core.lessons import Lessons
from core.question import Question
from core.settings.root import Settings

_NO_LESSONS = Lessons()


class Sorter:
    """Never changes once built, so threads can share one."""

    def __init__(
        self, settings: Settings, lessons: Lessons = _NO_LESSONS, agent: AgentClient | None = None
    ) -> None:
        self._settings = settings
        self._rules = MailRules(lessons.phrases)
        intents = settings.intents
        phrased = [name for name in intents if self._rules.book.phrases(name)]
        self._by_phrase = (
            ByPhrase(self._rules.book, phrased, BuiltIn(intents, lessons.examples)) if phrased else None
        )
        self._classifier: Classifier = (
            ByAgent.for_intents(agent, intents, lessons.examples)
            if agent
            else BuiltIn(intents, lessons.examples)
        )

    def sort(self, question: Question) -> Decision:
        if stop := self._rules.stop(question):
            return _stopped(stop.target, stop.phrase)
        anchor = find_anchor(question.text, question.earlier)
        if not anchor and is_follow_up(question.text, question.earlier):
            return _stopped(Reason.NO_ANCHOR)
        # "Got the invoice, thanks" must not inherit the question that it closes.
        text = f"{anchor}\n\n{question.text}" if anchor and asks(question.text) else question.text
        if len(question.subject) + len(text) > self._settings.sorting.max_characters:
            return _stopped(Reason.LONG_MAIL)
        guess = self._guess(question, text)
        if self._meets_a_stranger(question, guess):
            guess = replace(guess, objection=Reason.UNSEEN_THREAD)
        return replace(guess.decide(self._settings.sorting.min_confidence), anchor=anchor)

    def _guess(self, question: Question, text: str) -> Guess:
        subject = question.subject
        if question.earlier and not is_reply(subject):
            subject = f"Re: {subject}"
        by_phrase = self._by_phrase and self._by_phrase.guess(subject, text)
        return by_phrase or self._classifier.guess(subject, text)

    def _meets_a_stranger(self, question: Question, guess: Guess) -> bool:
        """Customers do reply to shop mail that we never saw, but "Re: our call" is a seller's trick."""
        if guess.objection or question.earlier or not is_reply(question.subject):
            return False
        return self._settings.intents[guess.best].route is Route.CALENDAR


def _stopped(reason: str, detail: str = "") -> Decision:
    return Decision(intent=OUT_OF_SCOPE, confidence=1, reason=reason, decided_by=Decider.RULE, detail=detail)
