"""The rules for mail, in their one order."""

import re
from collections.abc import Iterable

from bot.rules.book import Match, PhraseBook
from bot.rules.denials import without_denials
from bot.rules.followup import is_empty_talk
from bot.rules.topics import STOP_TOPICS, Topic, shipped_phrases
from core.lessons import Phrase
from core.question import Question

_REPLY_PREFIX = re.compile(r"\s*(?:re|antw|aw)\s?(?:\[\d+\])?:", re.IGNORECASE)
# By shape and not by checksum: a mistyped account number is one too.
_IBAN = re.compile(
    r"\b(?:NL|BE|DE|GB|FR|LU|ES|IT|AT|PL|PT|IE|LT|CH)\d\d ?[A-Z\d]{4}(?: ?\d){8}",
    re.IGNORECASE,
)


def is_reply(subject: str) -> bool:
    return bool(_REPLY_PREFIX.match(subject))


class MailRules:
    def __init__(self, changes: Iterable[Phrase] = ()) -> None:
        self.book = PhraseBook(shipped_phrases(), changes)

    def stop(self, question: Question) -> Match | None:
        """The first rule that hands this mail to a person. Its target is a `Topic`."""
        found = self.book.matches(without_denials(question.subject))
        # The subject of a reply was written before our answer, so it cannot correct it.
        found.pop(Topic.CORRECTION, None)
        found |= self.book.matches(without_denials(question.text))
        if not any(turn.ours for turn in question.earlier):
            found.pop(Topic.CORRECTION, None)
        if question.earlier or not is_reply(question.subject):
            found.pop(Topic.FALSE_REPLY, None)
        if _IBAN.search(f"{question.subject}\n{question.text}"):
            found.setdefault(Topic.BANK_DETAILS, Match(Topic.BANK_DETAILS, "IBAN"))
        if is_empty_talk(f"{question.subject} {question.text}", question.earlier):
            found.setdefault(Topic.OFF_TOPIC, Match(Topic.OFF_TOPIC, ""))
        return next((found[topic] for topic in Topic if topic in found), None) or self._earlier_stop(question)

    def _earlier_stop(self, question: Question) -> Match | None:
        """A lawyer's "shall we call on Monday?" is no meeting request: a stop holds for the whole thread."""
        theirs = "\n\n".join(without_denials(turn.text) for turn in question.earlier if not turn.ours)
        return self.book.first(theirs, (topic for topic in STOP_TOPICS if topic != Topic.FALSE_REPLY))
