"""The built-in learner on someone's own labelled texts, without rules or shipped sentences."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from bot.triage.decision import Decider, Guess, Reason
from bot.triage.features import wording
from bot.triage.learner import Labelled, Learner, Matrix
from core.intents import OUT_OF_SCOPE
from core.lessons import Example

_FOLDS = 5
_SHARPNESSES = np.geomspace(1, 20, 60)
_WORD_BORDER = re.compile(r"(?<=[a-z])(?=[A-Z])")


class FromExamples:
    def __init__(self, examples: Sequence[Example]) -> None:
        labelled = [(wording(example.text), example.intent) for example in examples]
        # An intent's name is one more example of it.
        intents = sorted({example.intent for example in examples})
        names = [(wording(_WORD_BORDER.sub(" ", intent)), intent) for intent in intents]
        self._learner = Learner.train([*labelled, *names])
        self._in_scope = np.array(self._learner.labels) != OUT_OF_SCOPE
        self._sharpness = _calibrate(labelled, names)

    def guess(self, subject: str, text: str) -> Guess:
        scores = self._learner.scores([wording(f"{subject} {text}")])
        chances = np.exp(_log_chances(scores, self._sharpness))[0]
        best = int(np.where(self._in_scope, chances, -1).argmax())
        return Guess(
            best=self._learner.labels[best],
            confidence=float(chances[best]),
            decided_by=Decider.BUILT_IN,
            objection=None if self._in_scope[chances.argmax()] else Reason.NOT_IN_SCOPE,
        )


def _calibrate(examples: Labelled, names: Labelled) -> float:
    """The sharpness at which the chances best predict examples that were left out of training."""
    seen = Counter[str]()
    folds: list[list[int]] = [[] for _ in range(_FOLDS)]
    for row, (_, label) in enumerate(examples):
        folds[seen[label] % _FOLDS].append(row)
        seen[label] += 1
    fit = np.zeros(len(_SHARPNESSES))
    for fold in filter(None, folds):
        left_out = set(fold)
        learner = Learner.train([*(e for row, e in enumerate(examples) if row not in left_out), *names])
        scores = learner.scores([examples[row][0] for row in fold])
        right = np.equal.outer([examples[row][1] for row in fold], learner.labels)
        fit += [_log_chances(scores, sharpness)[right].sum() for sharpness in _SHARPNESSES]
    return float(_SHARPNESSES[fit.argmax()])


def _log_chances(scores: Matrix, sharpness: float) -> Matrix:
    sharp = sharpness * scores
    return np.asarray(sharp - np.logaddexp.reduce(sharp, axis=1, keepdims=True))
