"""A linear support vector machine that trains in a blink, so that no trained file needs shipping.

It is written out here because importing scikit-learn alone takes longer than training does.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from bot.triage.features import Document, Vocabulary

Matrix = NDArray[np.float32]
Labelled = Sequence[tuple[Document, str]]

# How far an example may stay from its score. A company's own examples weigh more than shipped ones.
_SLACK = 0.25
_OWN_SLACK = 0.05
_STEPS = 80
_NEIGHBOURS = 3
# From this likeness on, an older example gives way to one with another label; sooner if that label is new.
_SAME_TEXT = 0.8
_SAME_SUBJECT = 0.35


@dataclass(frozen=True)
class Learner:
    """A text scores about 1 for its own label, and 0 or less for the others."""

    labels: tuple[str, ...]
    _vocabulary: Vocabulary
    _rows: csr_array
    _answers: tuple[str, ...]
    _weights: Matrix

    @classmethod
    def train(cls, examples: Labelled) -> Self:
        documents, answers = zip(*examples, strict=True)
        vocabulary = Vocabulary(documents)
        return cls._fitted(vocabulary, vocabulary.vectors(documents), answers, [_SLACK] * len(answers))

    def taught(self, examples: Labelled, forget: Sequence[int]) -> Self:
        """A learner that also knows these, and has dropped the old examples that clash or are in `forget`."""
        documents, answers = zip(*examples, strict=True)
        vocabulary = Vocabulary(documents, self._vocabulary)
        rows = vocabulary.vectors(documents)
        old = self._rows.copy()
        old.resize(len(self._answers), rows.shape[1])
        limits = np.where(np.isin(answers, self.labels), _SAME_TEXT, _SAME_SUBJECT)
        clashes = ((old @ rows.T).toarray() > limits) & np.not_equal.outer(self._answers, answers)
        kept = np.setdiff1d(np.flatnonzero(~clashes.any(axis=1)), forget)
        return self._fitted(
            vocabulary,
            vstack([old[kept], rows], format="csr"),
            (*(self._answers[row] for row in kept), *answers),
            [_SLACK] * len(kept) + [_OWN_SLACK] * len(answers),
        )

    def scores(self, documents: Sequence[Document]) -> Matrix:
        """A row for each document, with a column for each of `labels`."""
        return np.asarray(self._vocabulary.vectors(documents) @ self._weights)

    def likeness(self, documents: Sequence[Document], *groups: Sequence[str]) -> list[Matrix]:
        """For each group of labels, how like its nearest few examples each document is, from 0 to 1."""
        alike = (self._rows @ self._vocabulary.vectors(documents).T).toarray()
        members = ([answer in group for answer in self._answers] for group in map(set, groups))
        return [np.sort(alike[rows], axis=0)[-_NEIGHBOURS:].mean(axis=0) for rows in members]

    @classmethod
    def _fitted(
        cls, vocabulary: Vocabulary, rows: csr_array, answers: tuple[str, ...], slack: list[float]
    ) -> Self:
        labels = tuple(sorted(set(answers)))
        wanted = np.equal.outer(answers, labels).astype(np.float32)
        weights = _fit(rows, wanted, np.array(slack, np.float32)[:, None])
        return cls(labels, vocabulary, rows, answers, weights)


def _fit(rows: csr_array, wanted: Matrix, slack: Matrix) -> Matrix:
    """Each label against the rest, with squared hinge loss: accelerated projected gradient on the dual."""
    columns = rows.T
    signs = 2 * wanted - 1
    step = 1 / (rows @ (columns @ np.ones_like(slack)) + slack)  # Safe, since no likeness is negative.
    pull = ahead = np.zeros_like(wanted)
    for done in range(_STEPS):
        moved = ahead + step * (wanted - rows @ (columns @ ahead) - slack * ahead)
        previous, pull = pull, np.where(moved * signs > 0, moved, 0)
        ahead = pull + done / (done + 3) * (pull - previous)
    return np.asarray(columns @ pull)
