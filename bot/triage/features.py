"""Texts as weighted vectors of words, word pairs, pieces of words and cues."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from core.keywords import words

# A text's terms come in groups. Each group is scaled by itself, so that many pieces cannot drown a few words.
Terms = list[list[str]]
Describe = Callable[[str], Terms]

_PIECE_LENGTHS = (2, 3, 4, 5)


def plain_terms(text: str) -> Terms:
    """Pieces of words carry typos, endings and Dutch compounds."""
    tokens = ["0" if any(map(str.isdigit, word)) else word for word in words(text)]
    pairs = [f"{first} {second}" for first, second in pairwise(["^", *tokens])]
    return [tokens + pairs, [piece for token in tokens for piece in _pieces(token)]]


def _pieces(word: str) -> list[str]:
    padded = f"<{word}>"
    return ["~" + padded[i : i + n] for n in _PIECE_LENGTHS for i in range(len(padded) - n + 1)]


class Vectoriser:
    """TF-IDF. A term that no example has still takes up length, so an unfamiliar text scores low."""

    def __init__(self, documents: Sequence[Terms], background: "Vectoriser | None" = None) -> None:
        counts = Counter(term for terms in documents for group in terms for term in set(group))
        self._columns = {term: column for column, term in enumerate(counts)}
        self._counts: Counter[str] = counts + background._counts if background else counts
        self._total: int = len(documents) + (background._total if background else 0)

    def __call__(self, documents: Iterable[Terms]) -> csr_array:
        values: list[float] = []
        columns: list[int] = []
        starts = [0]
        for terms in documents:
            for group in terms:
                weights = {t: math.log((1 + self._total) / (1 + self._counts[t])) + 1 for t in group}
                length = math.hypot(*weights.values()) * math.sqrt(len(terms))
                known = [term for term in weights if term in self._columns]
                columns += [self._columns[term] for term in known]
                values += [weights[term] / length for term in known]
            starts.append(len(columns))
        shape = (len(starts) - 1, len(self._columns))
        return csr_array((np.array(values, np.float32), columns, starts), shape=shape)
