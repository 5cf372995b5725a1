"""The engine: which phrases of which targets occur in a text."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product

from core.keywords import words
from core.lessons import Phrase
from core.sentences import utterances

# Dutch puts words between a verb's halves: "stort ... terug".
GAP = "..."
MAX_GAP_WORDS = 5

Pattern = tuple[str, ...]


@dataclass(frozen=True)
class Match:
    target: str
    phrase: str


@dataclass(slots=True)
class _Node:
    next: dict[str, "_Node"] = field(default_factory=dict)
    matches: tuple[Match, ...] = ()


class PhraseBook:
    """The shipped phrases of each target, with the admins' changes. It never changes once built."""

    def __init__(self, shipped: Mapping[str, Sequence[str]], changes: Iterable[Phrase] = ()) -> None:
        self._phrases = {target: {pattern(p): p for p in phrases} for target, phrases in shipped.items()}
        for change in changes:
            in_force = self._phrases.setdefault(change.target, {})
            if change.added:
                in_force[pattern(change.text)] = change.text
            else:
                in_force.pop(pattern(change.text), None)
        self._root = _Node()
        for target, in_force in self._phrases.items():
            for steps, phrase in in_force.items():
                self._insert(steps, Match(target, phrase))

    def phrases(self, target: str) -> list[str]:
        """Those in force, the shipped ones first."""
        return list(self._phrases.get(target, {}).values())

    def has(self, target: str, phrase: str) -> bool:
        return pattern(phrase) in self._phrases.get(target, {})

    def first(self, text: str, targets: Iterable[str]) -> Match | None:
        """The match for the earliest of `targets` that has one."""
        found = self.matches(text)
        return next((found[target] for target in targets if target in found), None)

    def matches(self, text: str) -> dict[str, Match]:
        """The first match of each target. A phrase never spans two sentences."""
        found: dict[str, Match] = {}
        for sentence in utterances(text):
            for match in self.scan(words(sentence)):
                found.setdefault(match.target, match)
        return found

    def scan(self, sentence: Sequence[str]) -> Iterator[Match]:
        """Every match in the words of one sentence, from left to right."""
        for position, word in enumerate(sentence):
            if word in self._root.next:
                yield from _walk(self._root.next[word], sentence, position + 1)

    def _insert(self, steps: Pattern, match: Match) -> None:
        node = self._root
        for step in steps:
            node = node.next.get(step) or node.next.setdefault(step, _Node())
        node.matches += (match,)


def _walk(node: _Node, sentence: Sequence[str], position: int) -> Iterator[Match]:
    yield from node.matches
    for origin, reach in ((node, 1), (node.next.get(GAP), MAX_GAP_WORDS + 1)):
        if origin:
            for after, word in enumerate(sentence[position : position + reach], position + 1):
                if word in origin.next:
                    yield from _walk(origin.next[word], sentence, after)


@lru_cache(maxsize=16_384)
def pattern(phrase: str) -> Pattern:
    """The words of a phrase, with a gap wherever dots stand between them."""
    parts = (words(part) for part in phrase.replace("…", GAP).split(GAP))
    return tuple(step for part in parts if part for step in (GAP, *part))[1:]


def parse_phrases(listing: str) -> tuple[str, ...]:
    """Commas and line ends part the phrases. `a|b c` is short for `a c, b c`, and `#` starts a note."""
    lines = (line.partition("#")[0] for line in listing.splitlines())
    entries = (entry.split() for line in lines for entry in line.split(",") if entry.strip())
    return tuple(" ".join(one) for entry in entries for one in product(*(word.split("|") for word in entry)))
