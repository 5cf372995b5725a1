"""Counts outcomes as they stream by. Of the mails themselves it keeps only the latest few."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime

from core.intents import OUT_OF_SCOPE
from proeftijd.replay.conversation import Conversation
from proeftijd.replay.entry import Entry
from proeftijd.replay.judge import Outcome, Way
from proeftijd.replay.topics import Topics
from promotion.comparison import Comparison


@dataclass
class Latest:
    """The newest outcomes, answered ones first: their facts are the least out of date."""

    most: int
    outcomes: list[Outcome] = field(default_factory=list)

    def add(self, outcome: Outcome) -> None:
        self.outcomes.append(outcome)
        self.outcomes.sort(key=lambda one: (one.asked.reply is not None, one.asked.at), reverse=True)
        del self.outcomes[self.most :]


@dataclass
class IntentTally:
    arrivals: dict[Way, list[datetime]] = field(default_factory=lambda: {way: [] for way in Way})
    unhindered: Counter[Way] = field(default_factory=Counter)  # Those that the gateway would let through.
    missing: Counter[str] = field(default_factory=Counter)
    source_fault: str = ""  # What is wrong with the source of its facts.
    pairs: int = 0
    comparisons: list[Comparison] = field(default_factory=list)
    drafts: Latest = field(default_factory=lambda: Latest(5))
    without_facts: Latest = field(default_factory=lambda: Latest(2))

    def count(self, way: Way) -> int:
        return len(self.arrivals[way])

    @property
    def mails(self) -> int:
        return sum(map(self.count, Way))

    def add(self, outcome: Outcome) -> None:
        self.arrivals[outcome.way].append(outcome.asked.at)
        self.pairs += outcome.asked.reply is not None
        self.unhindered[outcome.way] += not (outcome.refusal or outcome.asked.overtaken)
        if outcome.comparison:
            self.comparisons.append(outcome.comparison)
        if outcome.way is Way.NO_FACTS:
            self.missing[outcome.reason] += 1
            self.without_facts.add(outcome)
            if outcome.reason in ("lookup_failed", "unreadable_record"):
                self.source_fault = outcome.detail
        elif outcome.way is Way.DRAFTED and not outcome.asked.overtaken:
            self.drafts.add(outcome)


class Tally:
    def __init__(self, intents: Iterable[str]) -> None:
        self.intents = {name: IntentTally() for name in (*intents, OUT_OF_SCOPE)}
        self.others: Counter[str] = Counter()  # Every mail that is no customer's, by what it is.
        self.unreadable: list[tuple[Entry, str]] = []
        self.reasons: Counter[str] = Counter()
        self.handed_over: dict[str, Latest] = defaultdict(lambda: Latest(3))
        self.refusals: Counter[str] = Counter()
        self.topics = Topics()

    def add(self, conversation: Conversation, outcomes: Iterable[Outcome]) -> None:
        self.others.update(
            sent=conversation.sent, machine=conversation.machine, unreadable=len(conversation.unreadable)
        )
        self.unreadable += conversation.unreadable
        for outcome in outcomes:
            self.intents[outcome.intent].add(outcome)
            self.topics.add(outcome)
            if outcome.way is Way.PERSON:
                self.reasons[outcome.reason] += 1
                self.handed_over[outcome.reason].add(outcome)
            elif outcome.refusal:
                self.refusals[outcome.refusal] += 1
