"""What customers keep writing about that no intent covers."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from sys import intern

from bot.facts.knowledge.terms import ASPECTS, terms
from bot.triage.decision import Reason
from core.intents import OUT_OF_SCOPE
from core.keywords import keywords, words
from proeftijd.replay.judge import Outcome

# What a rule stops, such as a complaint, is meant for a person and is no candidate for an intent.
_UNRECOGNISED = (Reason.NOT_IN_SCOPE, Reason.LOW_CONFIDENCE, Reason.PARTLY_OUT_OF_SCOPE)
_MOST_TOPICS = 8
_FEWEST_SENDERS = 3
_SHOWN = 3
_CHARACTERS_READ = 600
_LONGEST_WORD = 40


@dataclass(frozen=True)
class Topic:
    words: list[str]
    mails: int
    subjects: list[str]


@dataclass(frozen=True, slots=True)
class _Mail:
    sender: str
    subject: str
    terms: tuple[str, ...]
    subject_terms: tuple[str, ...]


class Topics:
    def __init__(self) -> None:
        self._mails: list[_Mail] = []
        self._in_recognised: Counter[str] = Counter()
        self._spellings: dict[str, Counter[str]] = defaultdict(Counter)

    def add(self, outcome: Outcome) -> None:
        envelope = outcome.asked.envelope
        name = set(words(envelope.customer.name)) if envelope.customer else set()
        subject = envelope.subject[:120]
        in_subject = self._terms(subject, name)
        found = tuple(dict.fromkeys(in_subject + self._terms(outcome.asked.body[:_CHARACTERS_READ], name)))
        if outcome.intent != OUT_OF_SCOPE:
            self._in_recognised.update(found)
        elif outcome.reason in _UNRECOGNISED:
            self._mails.append(_Mail(outcome.asked.address, subject, found, in_subject))

    def frequent(self) -> list[Topic]:
        """Takes the word that most senders share, sets its mails aside, and so on: a mail counts once."""
        left, topics = self._mails, list[Topic]()
        while len(topics) < _MOST_TOPICS and (term := self._most_shared(left)):
            topics.append(self._topic(term, [mail for mail in left if term in mail.terms]))
            left = [mail for mail in left if term not in mail.terms]
        return sorted(topics, key=lambda topic: -topic.mails)

    def _most_shared(self, mails: list[_Mail]) -> str | None:
        senders = Counter(term for _, term in {(mail.sender, term) for mail in mails for term in mail.terms})
        in_mails = Counter(term for mail in mails for term in mail.terms)
        in_subjects = Counter(term for mail in mails for term in mail.subject_terms)
        # A word that no subject has is rarely what a mail is about.
        telling = (
            term
            for term in in_subjects
            if senders[term] >= _FEWEST_SENDERS and in_mails[term] > self._in_recognised[term]
        )
        return max(telling, key=lambda term: (in_mails[term] + in_subjects[term], term), default=None)

    def _topic(self, term: str, mails: list[_Mail]) -> Topic:
        beside = Counter(other for mail in mails for other in mail.terms if other != term)
        common = [other for other, count in beside.most_common(_SHOWN - 1) if count * 2 >= len(mails)]
        subjects = Counter(mail.subject for mail in mails if mail.subject)
        return Topic(
            words=[self._spellings[one].most_common(1)[0][0] for one in (term, *common)],
            mails=len(mails),
            subjects=[subject for subject, _ in subjects.most_common(_SHOWN)],
        )

    def _terms(self, text: str, name: set[str]) -> tuple[str, ...]:
        found = []
        for word in keywords(text):
            if word.isalpha() and len(word) <= _LONGEST_WORD and word not in name and word != "fwd":
                for term in [term for term in terms(word) if term not in ASPECTS][:1]:
                    self._spellings[term][word] += 1
                    found.append(intern(term))
        return tuple(found)
