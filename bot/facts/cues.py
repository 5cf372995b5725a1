"""Words that show what a customer is asking."""

import re

from core.question import Question
from core.text import fold, fold_space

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

    def find_all(self, text: str) -> list[str]:
        return [found[0] for found in self._pattern.finditer(plain(text))]


def plain(text: str) -> str:
    return _COURTESIES.sub("", fold_space(fold(text)).replace("’", "'"))


def whole(question: Question) -> str:
    return f"{question.subject}.\n\n{question.text}"


def asks(sentence: str) -> bool:
    return sentence.endswith("?") or bool(_ASKING.find(sentence))


_ASKING = Cue("""
    ^(hoe|wat|waar|wanneer|welke?|hoeveel|kan|kun|kunt|kunnen|mag|is|zijn|hebben|zou|zouden)
    ^(how|what|where|when|which|can|could|do|does|are|would), weten, benieuwd, vroeg ... af, vraag ... af
    graag, verzoek*, a\\.?u\\.?b, alstublieft, wonder*, to know, tell me, let me know, please
    (would|'d|i'd) like
""")
NEGATION = Cue("niet, niets, niks, geen, nooit, nergens, not, no, never, nothing, nowhere, cannot, *n't")
