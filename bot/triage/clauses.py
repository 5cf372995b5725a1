"""The parts of a mail that are each checked on their own."""

import re

from bot.rules import sentences
from core.keywords import words

# "Waar blijft mijn pakket, en mag ik de factuur?" is two questions.
_VERBS = "kan|kun|kunt|kunnen|mag|zou|zouden|hebben|zijn|wil|willen|can|could|would|do|are|may"
_OPENERS = "en|maar|and|but|wanneer|waar|hoe|wat|graag|when|where|how|what|please"
_NEW_CLAUSE = re.compile(
    rf"(?:, | (?:en|maar|and|but|also|plus) )(?=(?:{_OPENERS}|(?:{_VERBS}) (?:ik|je|jullie|u|we|i|you))\b)",
    re.IGNORECASE,
)
_MIN_WORDS = 3


def clauses(text: str) -> list[str]:
    return [clause for sentence in sentences(text) for clause in _split(sentence) if words(clause)]


def _split(sentence: str) -> list[str]:
    parts = _NEW_CLAUSE.split(sentence)
    return parts if all(len(part.split()) >= _MIN_WORDS for part in parts) else [sentence]
