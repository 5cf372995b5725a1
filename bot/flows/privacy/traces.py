"""Recognising one customer in any text: by their address, and by what they wrote. Pure."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

GAP = "[…]"

_WORD = re.compile(r"\w+")
# How many words in a row make a quotation. Strangers share short phrases by chance.
_NEARBY, _ANYWHERE = 4, 10

Run = tuple[str, ...]


class Traces:
    def __init__(self, address: str) -> None:
        local, _, domain = address.rpartition("@")
        # Not as the tail of a longer address: an@ is neither jan@ nor de.an@.
        self._address = re.compile(
            rf"(?<![^\W_])(?<![^\W_][._+-]){re.escape(local)}(?:@|%40){re.escape(domain)}(?![^\W_])",
            re.IGNORECASE,
        )
        self._domain = domain.casefold()
        self._runs: dict[int, set[Run]] = {}

    def wrote(self, texts: Iterable[str]) -> None:
        """A name or subject that is shorter than a quotation counts as a whole, unless it is one word."""
        for text in texts:
            words = _words(text)
            for length in (min(max(len(words), 2), _NEARBY), _ANYWHERE):
                self._runs.setdefault(length, set()).update(_runs(words, length))

    def is_named_in(self, value: Any) -> bool:
        return any(self._domain in text.casefold() and self._address.search(text) for text in strings(value))

    def without_address(self, text: str) -> str:
        return self._address.sub(GAP, text) if self.is_named_in(text) else text

    def without_quotations(self, text: str, *, nearby: bool) -> str:
        """`nearby` is for a text that is known to be about the customer."""
        words = _words(text)
        quoted = {
            place
            for length, known in self._runs.items()
            if (nearby or length == _ANYWHERE) and not known.isdisjoint(_runs(words, length))
            for start, run in enumerate(_runs(words, length))
            if run in known
            for place in range(start, start + length)
        }
        if not quoted:
            return text
        kept, resume = [], 0
        for is_quoted, group in groupby(enumerate(_WORD.finditer(text)), lambda word: word[0] in quoted):
            if is_quoted:
                found = [word for _, word in group]
                kept.append(text[resume : found[0].start()])
                resume = found[-1].end()
        return GAP.join([*kept, text[resume:]])


def strings(value: Any) -> Iterator[str]:
    """Those in a text, or at any depth of a JSON value."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from strings(item)


def _words(text: str) -> list[str]:
    return list(map(str.casefold, _WORD.findall(text)))


def _runs(words: list[str], length: int) -> Iterator[Run]:
    return zip(*(words[start:] for start in range(length)), strict=False)
