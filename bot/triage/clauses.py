"""The parts of a mail that are each checked on their own."""

import re

from bot.rules import without_denials
from bot.triage.cues import cues
from core.keywords import words
from core.sentences import utterances

# "Waar blijft mijn pakket, en mag ik de factuur?" is two questions.
_VERBS = "kan|kun|kunt|kunnen|mag|zou|zouden|hebben|zijn|wil|willen|can|could|would|do|are|may"
_OPENERS = "en|maar|and|but|wanneer|waar|hoe|wat|graag|when|where|how|what|please"
_REQUESTS = "stuur|mail|laat|geef|wil|tot|send|email|tell|let|book|schedule|arrange|confirm|check|whether|if"
_NEW_CLAUSE = re.compile(
    rf"(?:, | (?:en|maar|and|but|also|plus) )(?=(?:{_OPENERS}|(?:{_VERBS}) (?:ik|je|jullie|u|we|i|you))\b)"
    rf"| (?:en|and) (?=(?:{_REQUESTS})\b)|, plus |; ",
    re.IGNORECASE,
)
_JOINING_WORD = re.compile(r"^(?:en|maar|and|but|oh),? (?=\w)", re.IGNORECASE)
_NAME_PARTICLES = frozenset({"van", "de", "der", "den", "ter", "ten", "el", "en", "&", "-", "–"})
_INITIALS = re.compile(r"(?:[A-Z]\.)+ ")
_MIN_WORDS = 3
_MAX_NAME_WORDS = 6


def clauses(text: str) -> list[str]:
    lines = without_denials(text).strip().splitlines()
    while len(lines) > 1 and _is_name(lines[-1]):
        lines.pop()
    said = utterances("\n".join(lines))
    if len(said) > 1 and said[-1][-1].isalpha() and _is_name(said[-1]):
        said.pop()
    parts = (clause for sentence in said for clause in _split(sentence))
    return [_JOINING_WORD.sub("", clause) for clause in parts if words(clause)]


def _split(sentence: str) -> list[str]:
    parts = _NEW_CLAUSE.split(sentence)
    return parts if all(len(part.split()) >= _MIN_WORDS for part in parts) else [sentence]


def _is_name(line: str) -> bool:
    """A signature without a closing is still in the text, and a name would read as an unknown remark."""
    tokens = line.split()
    capitalised = all(token[0].isupper() or token in _NAME_PARTICLES for token in tokens)
    telling = line.isupper() or "?" in line or (cues(line) and not _INITIALS.match(line))
    return len(tokens) <= _MAX_NAME_WORDS and capitalised and not telling
