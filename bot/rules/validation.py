"""Whether an admin's change to the phrases makes sense."""

from collections.abc import Collection

from bot.rules.book import GAP, PhraseBook, pattern
from core.catalogue import Texts
from core.keywords import STOP_WORDS
from core.lessons import Phrase

MAX_CHARACTERS = 100
MAX_WORDS = 10
MAX_GAPS = 2
# "Dat is het niet" is all stop words, yet long enough to be rare.
MIN_WORDS_IF_ALL_COMMON = 4


class InvalidPhrase(ValueError):
    """The message is for the admin, in the team's language."""


def validate_phrase(change: Phrase, book: PhraseBook, targets: Collection[str], texts: Texts) -> None:
    if problem := _problem(change, book, targets):
        limits = {"characters": MAX_CHARACTERS, "words": MAX_WORDS, "gaps": MAX_GAPS}
        raise InvalidPhrase(texts(f"phrase_error.{problem}", targets=", ".join(targets), **limits))


def _problem(change: Phrase, book: PhraseBook, targets: Collection[str]) -> str | None:
    if change.target not in targets:
        return "unknown_target"
    if not change.added:
        return None if book.has(change.target, change.text) else "absent"
    steps = pattern(change.text)
    spelled = [step for step in steps if step != GAP]
    if not spelled:
        return "empty"
    if len(change.text) > MAX_CHARACTERS or len(spelled) > MAX_WORDS or steps.count(GAP) > MAX_GAPS:
        return "too_long"
    if len(spelled) < MIN_WORDS_IF_ALL_COMMON and all(w in STOP_WORDS or len(w) == 1 for w in spelled):
        return "too_common"
    return "present" if book.has(change.target, change.text) else None
