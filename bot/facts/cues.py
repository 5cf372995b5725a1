"""Words that show what a customer is asking."""

import re
from collections.abc import Iterable

from core.handover import NeedsPerson
from core.keywords import keywords
from core.question import Question
from core.text import fold, fold_space

_SENTENCE_END = re.compile(r"(?<=[?!])\s+|(?<=\w\w\.)\s+|(?<=\d\.)\s+|\n\n+")
# Whatever they mention, these ask nothing.
_COURTESIES = re.compile(
    r"\b(?:goede ?(?:morgen|middag|avond)|good (?:morning|afternoon|evening)"
    r"|(?:fijne?|goed|prettige?) (?:dag|middag|avond|weekend)"
    r"|(?:nice|good|great|lovely) (?:day|evening|weekend)"
    r"|geen (?:haast|probleem)|no (?:rush|hurry|problem|worries))\b"
)


class Cue:
    """Regular expressions, apart by commas or lines, that match whole words whatever their case and accents.

    A `*` stands for the rest of a word, and ` ... ` for up to six words within one sentence.
    """

    def __init__(self, phrases: str) -> None:
        choices = "|".join(filter(None, map(str.strip, re.split(r", |,?\n", phrases))))
        choices = choices.replace("*", r"\w{0,20}").replace(" ... ", r",?(?: [^ .?!]{1,30}){0,6} ")
        self._pattern = re.compile(rf"(?<!\w)(?:{choices})(?!\w)")

    def find(self, text: str) -> str:
        """The first words that match, or ""."""
        found = self._pattern.search(plain(text))
        return found[0] if found else ""


def plain(text: str) -> str:
    return _COURTESIES.sub("", fold_space(fold(text)).replace("’", "'"))


def sentences(text: str) -> list[str]:
    return [sentence for part in _SENTENCE_END.split(text) if (sentence := fold_space(part))]


def whole(question: Question) -> str:
    return f"{question.subject}.\n\n{question.text}"


def require_subject(question: Question, subject: Cue, unless: Iterable[Cue]) -> None:
    """Hands over, unless the mail is about `subject` and asks nothing else."""
    asked = whole(question)
    if words := next(filter(None, (cue.find(asked) for cue in unless)), ""):
        raise NeedsPerson("beyond_the_record", words)
    for sentence in sentences(question.text):
        if (
            sentence.endswith("?")
            and keywords(sentence)
            and not (subject.find(sentence) or _FOR_HELP.find(sentence))
        ):
            raise NeedsPerson("beyond_the_record", sentence[:100])
    if not any(map(subject.find, (question.text, question.subject, question.anchor))):
        raise NeedsPerson("beyond_the_record")


_FOR_HELP = Cue("""
    help*, resend, nakijken, na te kijken, kijken, uitzoeken, nagaan, controleren, check*, look, laten weten
    laat ... weten, vertellen, zeggen, doorgeven, inform*, update, nieuws, news, idee, idea, klopt, correct
    right, normaal, normal, mogelijk, possible, lukt, advise, aan de hand, going on, mis ?gegaan
    hoe (staat|zit|gaat) het
""")
NEGATION = Cue("niet, niets, niks, geen, nooit, nergens, not, no, never, nothing, nowhere, cannot, *n't")
