"""A logistic regression that weighs a sentence, or two, by its concepts, words and letters.

It is fitted here because importing scikit-learn takes longer than the whole of the training.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from gateway.payment.sentences import Sentence, sentences_in

Passage = Sequence[Sentence]

_MONEY = {
    "bank_details", "bank", "bank_card", "account", "pay", "transfer", "payment", "channel", "method", "cash",
    "voucher", "money", "fee", "owed",
}  # fmt: skip
_STEPS = 120
_STEP_SIZE = 15.0
_MOMENTUM = 0.9
_DECAY = 3e-5
# Two innocent sentences can look like one bad one, and a long reply has many pairs.
_DOUBT_OF_A_PAIR = 3.0


class Model:
    def __init__(self, *, payment: Iterable[str], ordinary: Iterable[str]) -> None:
        """Some part of a payment text is at fault, and no part of an ordinary one."""
        bad = [_features(sentences_in(text)) for text in payment]
        innocent = [sentence for text in ordinary for sentence in sentences_in(text)]
        good = [_features(passage) for passage in _passages(innocent)]
        rows = bad + good
        counts = Counter(name for row in rows for name in row)
        column = {name: number for number, name in enumerate(counts)}
        columns = np.array([column[name] for row in rows for name in row])
        rarity = np.log(len(rows) / np.array(list(counts.values()))) / 5
        values = np.array([value for row in rows for value in row.values()]) * rarity[columns]
        matrix = csr_array((values, columns, np.cumsum([0, *map(len, rows)])))
        weights, self._bias = _fit(matrix, np.arange(len(rows)) < len(bad))
        self._weights: dict[str, float] = dict(zip(counts, (weights * rarity).tolist(), strict=True))

    def suspicion(self, sentences: Passage) -> float:
        """The log-odds of the worst passage, so that innocent text neither dilutes it nor adds up."""
        return max(map(self._weigh, _passages(sentences)), default=-np.inf)

    def _weigh(self, passage: Passage) -> float:
        evidence = sum(self._weights.get(name, 0) * value for name, value in _features(passage).items())
        return self._bias + evidence - _DOUBT_OF_A_PAIR * (len(passage) - 1)


def _passages(sentences: Passage) -> Iterator[Passage]:
    """One sentence can name the money, and its neighbour say where it must go."""
    yield from ([sentence] for sentence in sentences)
    yield from pairwise(sentences)


def _features(passage: Passage) -> dict[str, float]:
    concepts = sorted({concept for sentence in passage for concept in sentence.concepts})
    meaning = dict.fromkeys(concepts, 1.0) | {
        f"{one}&{other}": 0.5 for one, other in combinations(concepts, 2)
    }
    wording: dict[str, float] = {}
    for sentence in passage:
        meaning |= {f"{one}>{other}": 0.5 for one, other in pairwise(["", *sentence.concepts])}
        wording |= {f"={word}": 0.5 for word in sentence.words}
        wording |= {f"{one} {other}": 0.4 for one, other in pairwise(["", *sentence.words])}
        wording |= {f"~{word[at : at + 4]}": 0.2 for word in sentence.words for at in range(len(word) - 3)}
    # "Send it to the new one" weighs differently in a passage about money.
    topic = "-" if _MONEY.isdisjoint(concepts) else "$"
    features = (
        meaning | wording | {topic: 1.5} | {topic + name: 0.7 * value for name, value in meaning.items()}
    )
    length = sum(value**2 for value in features.values()) ** 0.25
    return {name: value / length for name, value in features.items()}


def _fit(matrix: csr_array, is_bad: NDArray[np.bool]) -> tuple[NDArray[np.float64], float]:
    """Gradient descent with momentum. Both classes count equally, however many examples each has."""
    share = np.where(is_bad, 0.5 / is_bad.sum(), 0.5 / (~is_bad).sum())
    weights, speed, bias = np.zeros(matrix.shape[1]), np.zeros(matrix.shape[1]), 0.0
    for _ in range(_STEPS):
        errors = share * (1 / (1 + np.exp(-(matrix @ weights + bias))) - is_bad)
        speed = _MOMENTUM * speed - _STEP_SIZE * (matrix.T @ errors + _DECAY * weights)
        weights += speed
        bias -= 4 * errors.sum()
    return weights, float(bias)
