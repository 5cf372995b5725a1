"""What a question is about, in the one order of the rules."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from bot.ask.names import named_in
from bot.ask.topics import WITHOUT_LOOKUP, AskTopic, shipped_ask_phrases
from bot.facts.cues import Cue
from bot.rules import PhraseBook, find_anchor, is_follow_up
from core.keywords import keywords, words
from core.lessons import Phrase
from core.question import Turn
from core.settings.team import Person

MAX_CHARACTERS = 1000

# "De klant vindt het belachelijk" is not the asker's frustration, and "klant Sanne" is no colleague.
_A_CUSTOMER = Cue("klant, klanten, customers?, clients?")
_GOES_ON = Cue(r"""
    ^(en|and|ook|also|maar|but), ^(what|how) about, (dat|die|dan|that|it|then|those)\W{0,3}$
    daar(voor|van|op|mee|over|bij), (wie|who) (nog meer|anders|else), hij, zij, ze, he, she
    ^(in het|in) (engels|nederlands|english|dutch)
""")
_THAT_PERSON = Cue("hij, zij, ze, hem, haar, he, she, his, her")
_ASKS_FOR_HELP = Cue(r"^(help|hulp|documenten|documents|docs|bronnen|sources|kennisbank)\W{0,3}$")
_ABOUT = re.compile(r"\b(?:over|van|about|on|regarding) (.+)")
_DETAIL = re.compile(r"[@\d]|://")


@dataclass(frozen=True)
class Asked:
    """What is remembered of an earlier turn."""

    topic: AskTopic
    keywords: str


@dataclass(frozen=True)
class Request:
    topic: AskTopic
    text: str
    phrase: str = ""  # The one that decided the topic.
    anchor: str = ""  # For a follow-up: the keywords of the question that it continues.
    people: tuple[Person, ...] = ()  # The colleagues that it is about.

    @property
    def remembered(self) -> Asked:
        """Without numbers and addresses, which may be a customer's."""
        if self.topic in WITHOUT_LOOKUP:
            return Asked(self.topic, "")
        if self.people:
            return Asked(self.topic, " ".join(person.name for person in self.people))
        prose = (token for token in f"{self.text} {self.anchor}".split() if not _DETAIL.search(token))
        return Asked(self.topic, " ".join(keywords(" ".join(prose))))


def route(
    text: str, earlier: Sequence[Asked], team: Sequence[Person], changes: tuple[Phrase, ...] = ()
) -> Request:
    """`earlier` is oldest first, and `changes` are the admins' changes to the phrases."""
    found = {AskTopic(target): match.phrase for target, match in _book(changes).matches(text).items()}
    people = named_in(text, team)
    if not earlier:
        found.pop(AskTopic.CORRECTION, None)
    if _A_CUSTOMER.find(text):
        found.pop(AskTopic.CORRECTION, None)
        found.pop(AskTopic.FRUSTRATION, None)
        people = ()
    if AskTopic.DOCUMENTS in found and _has_own_subject(text, found[AskTopic.DOCUMENTS]):
        del found[AskTopic.DOCUMENTS]
    if _ASKS_FOR_HELP.find(text):
        found.setdefault(AskTopic.DOCUMENTS, "")
    if people:
        found.setdefault(AskTopic.COLLEAGUE, "")

    topic = next((topic for topic in AskTopic if topic in found), AskTopic.KNOWLEDGE)
    if topic in WITHOUT_LOOKUP:
        return Request(topic, text, found[topic])
    if anchor := _anchor(text, earlier, topic):
        if anchor.topic is AskTopic.COLLEAGUE and (_THAT_PERSON.find(text) or not keywords(text)):
            people = people or named_in(anchor.keywords, team)
        return Request(anchor.topic, text, found.get(topic, ""), anchor.keywords, people)
    if not found and not keywords(text):
        return Request(AskTopic.OFF_TOPIC, text)
    return Request(topic, text, found.get(topic, ""), people=people)


def _has_own_subject(text: str, phrase: str) -> bool:
    """As in "wat weet je over garantie?", or "wat kun je doen als een pan kapot is?"."""
    about = _ABOUT.search(" ".join(words(text)))
    return bool(about and keywords(about[1])) or (not keywords(phrase) and len(keywords(text)) > 1)


def _anchor(text: str, earlier: Sequence[Asked], topic: AskTopic) -> Asked | None:
    """The question that a short one continues. One that names another topic continues none."""
    usable = [
        asked
        for asked in earlier
        if asked.keywords and asked.topic is not AskTopic.DOCUMENTS and _may_continue(topic, asked.topic)
    ]
    turns = [Turn(asked.keywords, ours=False) for asked in usable]
    if not is_follow_up(text, turns):
        return None
    if _GOES_ON.find(text):
        return usable[-1]
    shared = find_anchor(text, turns)
    return next(
        (asked for asked in reversed(usable) if asked.keywords == shared and asked.topic is topic), None
    )


def _may_continue(own: AskTopic, earlier: AskTopic) -> bool:
    return own in (AskTopic.KNOWLEDGE, earlier)


@lru_cache(maxsize=16)
def _book(changes: tuple[Phrase, ...]) -> PhraseBook:
    return PhraseBook(shipped_ask_phrases(), changes)
