"""What a value is, and when two are the same."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from core.text import HIDDEN, fold_space

_PUNCTUATION = str.maketrans("‐‑‒–−’‘。\u2800", "-----''. ")


class Kind(StrEnum):
    NUMBER = "number"
    CODE = "code"
    DATE = "date"
    TIME = "time"
    WEEKDAY = "weekday"
    AMOUNT = "amount"
    LINK = "link"
    ADDRESS = "address"
    PHONE = "phone"


class Meaning(NamedTuple):
    kind: Kind
    key: Hashable
    detail: Hashable = None  # What a writer may leave out: a year, a unit, a country code.


@dataclass(frozen=True)
class Value:
    kind: Kind
    key: Hashable
    detail: Hashable
    text: str
    start: int  # In the `visible` form of the text.
    end: int


class ValueSet:
    """Holds a value in any spelling. A detail that either side leaves out matches."""

    def __init__(self, values: Iterable[Value | Meaning]) -> None:
        self._details: defaultdict[Hashable, set[Hashable]] = defaultdict(set)
        for value in values:
            self._details[value.kind, value.key].add(value.detail)

    def __contains__(self, value: Value | Meaning) -> bool:
        details = self._details.get((value.kind, value.key))
        return details is not None and (value.detail is None or value.detail in details or details == {None})


class Finder:
    """A pattern, and what a match means. `read` may decide that it means nothing."""

    def __init__(self, pattern: str, read: Callable[[re.Match[str]], Meaning | None]) -> None:
        self.pattern = re.compile(pattern, re.IGNORECASE)
        self.read = read


def visible(text: str) -> str:
    """As a reader sees it: one form for each character, nothing hidden, white space folded."""
    return fold_space(unicodedata.normalize("NFKC", HIDDEN.sub("", text)).translate(_PUNCTUATION))


def lead_in(text: str, position: int) -> str:
    """The last few words before a position. Bounded, so that looking back keeps a scan linear."""
    return text[max(0, position - 48) : position].lower()


def any_of(words: Iterable[str]) -> str:
    return f"(?:{'|'.join(sorted(words, key=len, reverse=True))})"


def numbered(table: str, start: int) -> dict[str, int]:
    """From "jan januari, feb februari" to the number that each word stands for."""
    return {word: number for number, words in enumerate(table.split(","), start) for word in words.split()}
