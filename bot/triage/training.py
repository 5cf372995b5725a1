"""What the built-in classifier learns from: shipped sentences, the settings and the team's corrections."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files

import numpy as np

from bot.triage.clauses import clauses
from bot.triage.cues import GRAVE_WARNINGS, describe, warnings
from bot.triage.everyday import generalised
from bot.triage.learner import Learner
from core.intents import DEFAULT_INTENTS, OUT_OF_SCOPE, Intent
from core.keywords import MIN_LENGTH, STOP_WORDS
from core.lessons import Example

# No intent's name can start with a colon, so a company's own never meets one of these.
CONTEXT = ":context"
BUSINESS = ":business"
GRAVE = (":legal", ":press", ":privacy", ":bank")

MAX_CORRECTIONS = 500
_MAX_EXAMPLE_CHARACTERS = 1000
_STEM_LENGTH = 6


@dataclass(frozen=True)
class Training:
    learner: Learner
    stems: Mapping[str, frozenset[str]]  # By label: the words of its examples.
    expected: Mapping[str, frozenset[str]]  # By label: the warning cues in the company's own examples.


def stems(text: str) -> set[str]:
    tokens = generalised(text).split()
    telling = (w for w in tokens if w.isalpha() and len(w) >= MIN_LENGTH and w not in STOP_WORDS)
    return {word[:_STEM_LENGTH] for word in telling}


def training_for(intents: Mapping[str, Intent], corrections: Sequence[Example]) -> Training:
    own = [
        Example(text, name, approved=True)
        for name, intent in intents.items()
        for text in _texts(name, intent)
    ]
    usable = [example for example in corrections if example.intent in {*intents, OUT_OF_SCOPE}]
    return _taught((*own, *usable[-MAX_CORRECTIONS:]))


def _texts(name: str, intent: Intent) -> tuple[str, ...]:
    about = () if name in DEFAULT_INTENTS else (intent.label_nl, intent.label_en, intent.description)
    return (*about, *intent.examples)


@cache
def shipped_examples() -> list[tuple[str, str]]:
    """A file is named for a default intent, for `context`, or for a kind of mail that is out of scope."""
    examples = []
    for file in sorted((files("bot.triage") / "examples").iterdir(), key=lambda file: file.name):
        name = file.name.removesuffix(".txt")
        label = name if name in DEFAULT_INTENTS else f":{name}"
        lines = file.read_text("utf-8").splitlines()
        examples += [(line, label) for line in lines if line and not line.startswith("#")]
    return examples


@cache
def _shipped() -> Training:
    examples = shipped_examples()
    learner = Learner.train([(describe(text), label) for text, label in examples])
    return Training(learner, _by_label(examples, stems), {})


@lru_cache(maxsize=4)
def _taught(examples: tuple[Example, ...]) -> Training:
    latest = dict(lesson for example in examples for lesson in _lessons(example)).items()
    if not latest:
        return _shipped()
    learner = _shipped().learner.taught(
        [(describe(text), label) for text, label in latest], _taken_over(latest)
    )
    old, new = _shipped().stems, _by_label(latest, stems)
    known = {label: old.get(label, frozenset()).union(new.get(label, ())) for label in learner.labels}
    return Training(learner, known, _by_label(latest, warnings))


def _taken_over(lessons: Iterable[tuple[str, str]]) -> list[int]:
    """With an intent for job applications, the shipped ones are out of scope no longer."""
    custom = [
        (warnings(text), label)
        for text, label in lessons
        if label not in (*DEFAULT_INTENTS, CONTEXT, OUT_OF_SCOPE)
    ]
    sizes = Counter(label for _, label in custom)
    counts = Counter((cue, label) for cues, label in custom for cue in cues - GRAVE_WARNINGS)
    subjects = {cue for (cue, label), count in counts.items() if 2 * count >= sizes[label]}
    if not subjects:
        return []
    found = (warnings(text) if label.startswith(":") else set() for text, label in shipped_examples())
    return [row for row, cues in enumerate(found) if cues and cues <= subjects]


def _by_label(
    examples: Iterable[tuple[str, str]], find: Callable[[str], set[str]]
) -> dict[str, frozenset[str]]:
    found: dict[str, set[str]] = {}
    for text, label in examples:
        found.setdefault(label, set()).update(find(text))
    return {label: frozenset(items) for label, items in found.items()}


def _lessons(example: Example) -> Iterator[tuple[str, str]]:
    """A label is for a whole mail, while the classifier reads clauses: find those that earned it."""
    parts = clauses(example.text[:_MAX_EXAMPLE_CHARACTERS])
    if not parts:
        return
    labels = np.array(_shipped().learner.labels)
    scores = _shipped().learner.scores([describe(part) for part in parts])
    context = scores[:, labels == CONTEXT].max(axis=1)
    asking = scores[:, labels != CONTEXT].max(axis=1) - context
    if example.intent == OUT_OF_SCOPE:
        # Blame the least familiar clause, so that an everyday question beside it keeps its meaning.
        everyday = [_shipped().stems[label] for label in (*DEFAULT_INTENTS, CONTEXT)]
        strangeness = [len(stems(part).difference(*everyday)) + len(warnings(part)) for part in parts]
        yield max(zip(strangeness, asking, parts, strict=True))[-1], OUT_OF_SCOPE
        return
    for part, lead in zip(parts, asking, strict=True):
        yield part, example.intent if lead > 0 or lead == asking.max() else CONTEXT
