"""Fits the built-in classifier's confidence again: a logistic regression in which no sign may count the
wrong way round."""

from collections.abc import Iterator

import numpy as np
from scipy.optimize import minimize

from bench.speed.sorting import mails
from bench.speed.table import Row
from bot.rules import MailRules
from bot.triage.built_in import BuiltIn
from bot.triage.signs import WEIGHTS, Signs
from core.intents import DEFAULT_INTENTS
from core.question import Question

GRAVE = ("legal", "press", "privacy", "bank")


def rows(_quick: bool) -> Iterator[Row]:
    rules, built_in = MailRules(), BuiltIn(DEFAULT_INTENTS, ())
    # Not the development mails: examples were modelled on those, so they would make it too sure.
    labelled = mails("everyday") + mails("calibration") + 3 * mails("chatty")
    unstopped = [m for m in labelled if not rules.stop(Question(subject=m["subject"], text=m["text"]))]
    readings = [built_in.read(m["subject"], m["text"]) for m in unstopped]
    signs = np.array([(*reading.signs, 1) for reading in readings])
    right = np.array([1 if r.best == m["intent"] else -1 for r, m in zip(readings, unstopped, strict=True)])
    # Near misses are commoner in these mails than in an inbox, so they count for less, unless grave.
    costs = np.where(right > 0, 1, [15 if m["kind"] in GRAVE else 0.6 for m in unstopped])
    fitted = minimize(
        lambda w: costs @ np.logaddexp(0, -right * (signs @ w)) + 0.05 * w[:-1] @ w[:-1],
        np.zeros(signs.shape[1]),
        bounds=[*((0, None) if weight > 0 else (None, 0) for weight in WEIGHTS), (None, None)],
    )
    *weights, bias = fitted.x.round(1).tolist()
    yield Row("Calibration, for `bot/triage/signs.py`", f"`WEIGHTS = {Signs(*weights)}`, `BIAS = {bias}`")
