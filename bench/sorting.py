"""Times the built-in classifier, scores it on the labelled mails, and fits its calibration again."""

import csv
import resource
import time
from pathlib import Path

MAILS = Path(__file__).parent.parent / "tests/bot/triage/mails"
GRAVE = ("legal", "press", "privacy", "bank")


def mails(name: str) -> list[dict[str, str]]:
    with (MAILS / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def main() -> None:
    started = time.perf_counter()
    from bot.triage import Sorter
    from core.lessons import Example, Lessons
    from core.question import Question
    from core.settings.root import Settings

    def lap(what: str, times: int = 1) -> None:
        nonlocal started
        print(f"{what}: {(time.perf_counter() - started) / times * 1000:.1f} ms")
        started = time.perf_counter()

    sorter = Sorter(Settings())
    lap("first sorter, with imports")
    Sorter(Settings())
    lap("another")
    corrections = tuple(Example(m["text"], m["intent"], approved=False) for m in mails("calibration"))
    for count in (10, len(corrections)):
        Sorter(Settings(), Lessons(examples=corrections[:count]))
        lap(f"another, with {count} corrections")
    sorter.sort(Question(text="Waar blijft mijn pakket? " * 40_000))
    lap("a mail of 1 MB")
    for name in ("everyday", "development", "calibration", "holdout"):
        rows = mails(name)
        intents = [sorter.sort(Question(subject=m["subject"], text=m["text"])).intent for m in rows]
        lap("one mail", len(rows))
        accepted = [got == m["intent"] for m, got in zip(rows, intents, strict=True) if got != "out_of_scope"]
        in_scope = sum(m["intent"] != "out_of_scope" for m in rows)
        print(
            f"{name}: precision {sum(accepted) / len(accepted):.1%}, coverage {sum(accepted) / in_scope:.1%}"
        )
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")
    fit_calibration()


def fit_calibration() -> None:
    """A logistic regression in which no sign may count the wrong way round."""
    import numpy as np
    from scipy.optimize import minimize

    from bot.rules import MailRules
    from bot.triage.built_in import BuiltIn
    from bot.triage.signs import WEIGHTS, Signs
    from core.intents import DEFAULT_INTENTS
    from core.question import Question

    rules, built_in = MailRules(), BuiltIn(DEFAULT_INTENTS, ())
    # The calibration mails count double: they shaped the examples and cues far less than the others.
    labelled = mails("everyday") + mails("development") + 2 * mails("calibration")
    rows = [m for m in labelled if not rules.stop(Question(subject=m["subject"], text=m["text"]))]
    readings = [built_in.read(m["subject"], m["text"]) for m in rows]
    signs = np.array([(*reading.signs, 1) for reading in readings])
    right = np.array([1 if r.best == m["intent"] else -1 for r, m in zip(readings, rows, strict=True)])
    # A wrong answer costs more than a mail that a person reads, and most of all on a grave subject.
    costs = np.where(right > 0, 1, [10 if m["kind"] in GRAVE else 1.2 for m in rows])
    fitted = minimize(
        lambda w: costs @ np.logaddexp(0, -right * (signs @ w)) + 0.1 * w[:-1] @ w[:-1],
        np.zeros(signs.shape[1]),
        bounds=[*((0, None) if weight > 0 else (None, 0) for weight in WEIGHTS), (None, None)],
    )
    *weights, bias = fitted.x.round(1).tolist()
    print(f"WEIGHTS = {Signs(*weights)}\nBIAS = {bias}")


if __name__ == "__main__":
    main()
