"""Messages that are too short to stand alone."""

from collections.abc import Sequence

from core.keywords import keywords, words
from core.question import Turn

MAX_FOLLOW_UP_WORDS = 7
MAX_EMPTY_WORDS = 2
MIN_ANCHOR_LENGTH = 10


def is_empty_talk(text: str, earlier: Sequence[Turn]) -> bool:
    """Such as "Hoi!" out of the blue."""
    return not earlier and len(words(text)) <= MAX_EMPTY_WORDS and not keywords(text)


def is_follow_up(text: str, earlier: Sequence[Turn]) -> bool:
    return bool(earlier) and len(words(text)) <= MAX_FOLLOW_UP_WORDS


def find_anchor(text: str, earlier: Sequence[Turn]) -> str:
    """The writer's latest earlier message that holds a keyword of this short follow-up, or nothing."""
    if not is_follow_up(text, earlier):
        return ""
    wanted = set(keywords(text))
    theirs = (t.text for t in reversed(earlier) if not t.ours and len(t.text.strip()) >= MIN_ANCHOR_LENGTH)
    return next((message for message in theirs if wanted.intersection(words(message))), "")
