"""From what was seen in a mail to the chance that its best intent is the whole truth."""

import math
from typing import NamedTuple


class Signs(NamedTuple):
    """A lead is the difference between two of the learner's scores. Harmless is the intent, or context."""

    whole: float  # The intent's lead over all but context, with the mail read as one text.
    wants: float  # 1 if a clause asks or wishes for something.
    weakest: float  # The lowest score as something harmless, in one clause.
    familiar: float  # The lowest likeness to the nearest harmless examples, in one clause.
    odd: float  # How much nearer one clause is to examples out of scope than to harmless ones.
    grave: float  # The highest score as law, press, privacy or banking, leading or not.
    rival: float  # The largest lead of another intent, in one clause.
    unknown: float  # Grows with the words that no everyday example has, in a clause beside the request.
    purpose: float  # Likewise after "it is for" or "about the", where a lawsuit or an article comes up.
    foreign: float  # The share of words that only examples of other things have.
    besides: float  # 1 if "by the way" or the like announces a second matter.
    questions: float  # 1 if there is more than one question.
    clauses: float  # 1 if there are several. Offsets the above: the worst of several is worse by chance.
    length: float  # Likewise, since a chatty mail holds more oddities.

    def confidence(self) -> float:
        odds = BIAS + sum(weight * sign for weight, sign in zip(WEIGHTS, self, strict=True))
        return 1 / (1 + math.exp(-odds))


# A logistic regression on labelled mails. `python -m bench calibration` fits it again.
WEIGHTS = Signs(
    whole=1.4,
    wants=0.3,
    weakest=1.5,
    familiar=3.7,
    odd=-11.9,
    grave=-8.1,
    rival=0.0,
    unknown=-0.1,
    purpose=-3.2,
    foreign=-5.0,
    besides=-3.4,
    questions=-1.2,
    clauses=0.7,
    length=7.4,
)
BIAS = -3.4
