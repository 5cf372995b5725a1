"""Which colleagues a question names."""

import re
from collections.abc import Sequence

from core.keywords import STOP_WORDS, words
from core.settings.team import Person

_CAPITAL_WITHIN = re.compile(r"(?<=[\w,] )[A-ZÀ-Þ]\w+")


def named_in(text: str, team: Sequence[Person]) -> tuple[Person, ...]:
    """By full name, else by first name. A surname, or a name such as Ben or Will, needs its capital."""
    written = words(text)
    in_full = [
        person
        for person in team
        if len(name := words(person.name)) > 1 and f" {' '.join(name)} " in f" {' '.join(written)} "
    ]
    capitals = set(words(" ".join(_CAPITAL_WITHIN.findall(text))))
    first_names = (set(written) - STOP_WORDS) | capitals
    return tuple(
        in_full
        or (
            person
            for person in team
            if (name := words(person.name)) and (name[0] in first_names or name[-1] in capitals)
        )
    )
