"""Texts as weighted vectors of words, word pairs and pieces of words."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, pairwise, repeat
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, vstack

from core.keywords import words

_PIECE_LENGTHS = (2, 3, 4, 5)
_LONGEST_WORD = 40
_BATCH = 500


class Group(NamedTuple):
    """Each group of terms is scaled by itself, so that many pieces cannot drown a few words."""

    share: float
    terms: Sequence[str]


Document = Sequence[Group]


def wording(text: str) -> Document:
    """Pieces of words carry typos, endings and Dutch compounds. All numbers and codes look alike."""
    tokens = [word[:_LONGEST_WORD] if word.isalpha() else "0" for word in words(text)]
    pairs = map(" ".join, pairwise(["^", *tokens]))
    return (
        Group(0.3, list(dict.fromkeys(chain(tokens, pairs)))),
        Group(0.7, list(dict.fromkeys(chain.from_iterable(map(_pieces, tokens))))),
    )


@lru_cache(maxsize=4096)
def _pieces(word: str) -> list[str]:
    padded = f"<{word}>"
    return ["~" + padded[i : i + n] for n in _PIECE_LENGTHS for i in range(len(padded) - n + 1)]


class Vocabulary:
    """Weighs terms by their rarity. An unknown term takes up length too, so unfamiliar text scores low."""

    def __init__(self, documents: Sequence[Document], start: "Vocabulary | None" = None) -> None:
        """Built on a `start`, it keeps that one's columns and weights, and adds columns for new terms."""
        counts = Counter(chain.from_iterable(group.terms for document in documents for group in document))
        known: dict[str, int] = start._columns if start else {}
        new = [term for term in counts if term not in known]
        self._size: int = start._size if start else len(documents)
        self._columns: dict[str, int] = known | {term: column for column, term in enumerate(new, len(known))}
        # The last count is that of every unknown term.
        self._counts: list[int] = [*(start._counts[:-1] if start else ()), *(counts[term] for term in new), 0]
        self._rarity = 1 + np.log((1 + self._size) / (1 + np.minimum(self._counts, self._size)))

    def vectors(self, documents: Sequence[Document]) -> csr_array:
        """In batches, since the working arrays are several times the size of the result."""
        starts = range(0, len(documents), _BATCH)
        return vstack([self._batch(documents[start : start + _BATCH]) for start in starts], format="csr")

    def _batch(self, documents: Sequence[Document]) -> csr_array:
        groups = [group for document in documents for group in document]
        terms = chain.from_iterable(group.terms for group in groups)
        columns = np.fromiter(map(self._columns.get, terms, repeat(-1)), np.int32)
        group_of = np.repeat(np.arange(len(groups)), [len(group.terms) for group in groups])
        row_of = np.repeat(np.arange(len(documents), dtype=np.int32), [len(d) for d in documents])[group_of]
        rarity = self._rarity[columns]
        shares = np.array([group.share for group in groups])[group_of]
        values = np.sqrt(shares * rarity / np.bincount(group_of, rarity)[group_of]).astype(np.float32)
        known = columns >= 0
        shape = (len(documents), len(self._columns))
        return csr_array((values[known], (row_of[known], columns[known])), shape=shape)
