"""Finds each value once: the most specific reading of a piece of text comes first."""

from collections.abc import Iterable

from core.values.links import LINKS, host_of
from core.values.moments import DATES, TIMES, WEEKDAYS
from core.values.places import ADDRESSES, PHONES
from core.values.quantities import AMOUNTS, CODES, NUMBERS
from core.values.value import Finder, Value, visible

_FINDERS = (*LINKS, *AMOUNTS, *DATES, *TIMES, *WEEKDAYS, *ADDRESSES, *PHONES, *CODES, *NUMBERS)


def find_values(text: str) -> list[Value]:
    """In reading order. Every digit in the text ends up in some value."""
    return _scan(visible(text), _FINDERS)


def link_domains(text: str) -> set[str]:
    """The hosts of all links and e-mail addresses, in lower case. A bare domain is a link."""
    return {host for value in _scan(visible(text), LINKS) if (host := host_of(value))}


def _scan(text: str, finders: Iterable[Finder]) -> list[Value]:
    """What one finder takes is blanked with NULs, in which later ones recognise a neighbouring value."""
    values: list[Value] = []
    for finder in finders:
        pieces: list[str] = []
        taken = 0
        for match in finder.pattern.finditer(text):
            if meaning := finder.read(match):
                values.append(Value(*meaning, match[0], *match.span()))
                pieces += text[taken : match.start()], "\0" * len(match[0])
                taken = match.end()
        text = "".join([*pieces, text[taken:]])
    return sorted(values, key=lambda value: value.start)
