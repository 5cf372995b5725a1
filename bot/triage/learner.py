"""A linear support vector machine, small enough to train at every start."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from bot.triage.features import Describe, Vectoriser

Matrix = NDArray[np.float32]

_SLACK = 0.2
_STEPS = 60


class Learner:
    def __init__(self, examples: Sequence[tuple[str, str]], describe: Describe) -> None:
        self.labels = sorted({label for _, label in examples})
        self._describe = describe
        documents = [describe(text) for text, _ in examples]
        self._vectorise = Vectoriser(documents)
        wanted = np.array([[label == own for label in self.labels] for _, own in examples], np.float32)
        self._weights = _fit(self._vectorise(documents), wanted)

    def chances(self, texts: Sequence[str]) -> Matrix:
        odds = np.exp(7 * (self._vectorise(map(self._describe, texts)) @ self._weights))
        return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def _fit(rows: csr_array, wanted: Matrix) -> Matrix:
    signs = 2 * wanted - 1
    step = 1 / (rows @ (rows.T @ np.ones((len(wanted), 1), np.float32)) + _SLACK)
    pull = ahead = np.zeros_like(wanted)
    for done in range(_STEPS):
        moved = ahead + step * (wanted - rows @ (rows.T @ ahead) - _SLACK * ahead)
        previous, pull = pull, np.where(moved * signs > 0, moved, 0)
        ahead = pull + done / (done + 3) * (pull - previous)
    return np.asarray(rows.T @ pull)
