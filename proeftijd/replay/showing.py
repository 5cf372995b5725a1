"""Mail text as the report shows it: short, and with what differs marked."""

import re
from difflib import SequenceMatcher
from itertools import groupby

from proeftijd.offline.files import printable

_MOST_CHARACTERS = 1200
_WORD_OR_GAP = re.compile(r"\S+|\s+")
# Gmail breaks sent lines near column 70, which reads badly in a narrower column.
_HARD_BREAK = re.compile(r"(?<=[^\n]{55}[^\n.!?:])\n(?=\w)")


def clip(text: str, most: int) -> str:
    shown = _HARD_BREAK.sub(" ", printable(text[:most]).strip())
    return f"{shown}…" if len(text) > most else shown


def marked(text: str, other: str | None) -> list[tuple[str, bool]]:
    """The pieces of `text`, each with whether it is a word that `other` does not have there."""
    pieces = _WORD_OR_GAP.findall(clip(text, _MOST_CHARACTERS))
    if other is None:
        return [("".join(pieces), False)]
    places = [place for place, piece in enumerate(pieces) if not piece.isspace()]
    matcher = SequenceMatcher(None, [pieces[p] for p in places], clip(other, _MOST_CHARACTERS).split(), False)
    changed = {
        place
        for kind, start, end, _, _ in matcher.get_opcodes()
        if kind in ("replace", "delete")
        for place in range(places[start], places[end - 1] + 1)
    }
    runs = groupby(enumerate(pieces), key=lambda item: item[0] in changed)
    return [("".join(piece for _, piece in run), is_changed) for is_changed, run in runs]
