"""The classifier that needs no key."""

from functools import cache
from importlib.resources import files

from bot.rules import sentences
from bot.triage.decision import Guess
from bot.triage.features import plain_terms
from bot.triage.learner import Learner
from core.settings.root import Settings


@cache
def _shipped() -> Learner:
    folder = files("bot.triage") / "examples"
    lines = ((line, f.name[:-4]) for f in folder.iterdir() for line in f.read_text("utf-8").splitlines())
    return Learner([(line, label) for line, label in lines if not line.startswith("#")], plain_terms)


class BuiltIn:
    def __init__(self, settings: Settings) -> None:
        self._learner = _shipped()
        self._intents = settings.intents

    def guess(self, subject: str, text: str) -> Guess:
        chances = dict(
            zip(self._learner.labels, self._learner.chances([subject, *sentences(text)]).T, strict=True)
        )
        best = max(self._intents, key=lambda name: chances[name].max() if name in chances else 0)
        own = chances.get(best, 0 * chances["context"])
        harmless = (own + chances["context"])[1:].min(initial=1)
        return Guess(best=best, confidence=float(min(own.max(), harmless)))
