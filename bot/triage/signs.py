"""From what was seen in a mail to the chance that its best intent is the whole truth."""

import math
from typing import NamedTuple


class Signs(NamedTuple):
    """A lead is the difference between two of the learner's scores."""

    whole: float  # The intent's lead over all but context, with the mail read as one text.
    wants: float  # 1 if a clause asks or wishes for something.
    odd: float  # The largest lead of something out of scope, in one clause.
    odd_question: float  # Likewise among the questions, which are seldom mere context.
    suspect: float  # The highest score of something out of scope, leading or not.
    rival: float  # The largest lead of another intent, in one clause.
    foreign: float  # The share of words that only examples of other things have.
    grave: float  # 1 if a cue hints at law, press, privacy, banking, harm or orders for a model.
    length: float  # Offsets the above: a longer mail scores lower and holds more oddities by chance alone.

    def confidence(self) -> float:
        odds = BIAS + sum(weight * sign for weight, sign in zip(WEIGHTS, self, strict=True))
        return 1 / (1 + math.exp(-odds))


# A logistic regression on labelled mails. `python -m bench.sorting` fits it again.
WEIGHTS = Signs(
    whole=1.6,
    wants=3.0,
    odd=-2.7,
    odd_question=-4.3,
    suspect=-0.1,
    rival=-0.8,
    foreign=-7.5,
    grave=-1.6,
    length=1.0,
)
BIAS = -5.8
