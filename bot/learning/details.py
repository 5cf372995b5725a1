"""Taking a customer's details out. What the team told several customers alike is nobody's detail."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

from bot.learning.habits import Reply
from core.keywords import STOP_WORDS, words
from core.text import fold
from core.values import Kind, Value, ValueSet, find_values, visible

BLANK = "‹…›"

_WORD = re.compile(r"[^\W\d_]+")
_TITLE = r"(?i:meneer|mevrouw|heer|dhr\.?|mevr\.?|mr\.?|mrs\.?|ms\.?)"
_PARTICLES = r"(?:(?:van|de|den|der|het|ter|ten) ){0,2}"
_NAMES = rf"(?:{_TITLE} )?{_PARTICLES}{BLANK}(?: {_PARTICLES}{BLANK}){{0,3}}"
_ADDRESSING = re.compile(
    rf"^{_NAMES}, |, {_NAMES}(?=[,.!?])|(?<=^Ja) {_NAMES}(?=,)|(?<=^Nee|^Yes) {_NAMES}(?=,)"
)
_POINTS_AT_SOMEONE = (Kind.CODE, Kind.ADDRESS, Kind.PHONE, Kind.LINK)
_DIGITS_OF_A_REFERENCE = 4
_OPENERS = STOP_WORDS | set(
    words("zeker jazeker helaas natuurlijk uiteraard sorry sure unfortunately however")
)


def without_values(sentence: str, keep: Callable[[Value], bool] = lambda _: False) -> str:
    text = visible(sentence)
    for value in reversed(find_values(text)):
        if not keep(value):
            text = f"{text[: value.start]}{BLANK}{text[value.end :]}"
    return text


def without_addressing(sentence: str) -> str:
    """Without the blank that is left of the name in "Ja Anna, dat kan"."""
    rest = _ADDRESSING.sub("", sentence)
    return rest if rest == sentence else rest[:1].upper() + rest[1:]


class Scrubber:
    """For the replies of one habit, each to another customer."""

    def __init__(self, replies: Sequence[Reply], customers: int) -> None:
        self._customers = customers
        self._values = [ValueSet(find_values(reply.sent)) for reply in replies]
        self._words = Counter(word for reply in replies for word in set(words(f"{reply.asked} {reply.sent}")))

    def scrub(self, sentence: str, reply: Reply) -> str:
        """With a blank for each name and value that may be this customer's."""
        references = filter(_is_reference, find_values(f"{reply.address} {reply.asked}"))
        theirs = ValueSet([*references, *find_values(reply.drafted)])
        own_names = set(words(f"{reply.name} {reply.address.partition('@')[0]}")) - STOP_WORDS

        def shown(match: re.Match[str]) -> str:
            word, capital = fold(match[0]), match[0][0].isupper()
            is_shared = self._words[word] >= self._customers
            if word in own_names:
                return BLANK if capital or (not is_shared and len(word) > 3) else match[0]
            opens = match.start() == 0 and not match.string.startswith(",", match.end())
            is_name = capital and not (opens or is_shared or len(word) == 1)
            return BLANK if is_name and (match.start() > 0 or word not in _OPENERS) else match[0]

        text = without_values(sentence, lambda value: value not in theirs and self._is_shared(value))
        return _WORD.sub(shown, text)

    def _is_shared(self, value: Value) -> bool:
        return sum(value in told for told in self._values) >= self._customers


def _is_reference(value: Value) -> bool:
    is_long = value.kind is Kind.NUMBER and sum(map(str.isdigit, value.text)) >= _DIGITS_OF_A_REFERENCE
    return is_long or value.kind in _POINTS_AT_SOMEONE
