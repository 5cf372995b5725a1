"""Cutting a text into sentences."""

import re

from core.text import fold_space

_ABBREVIATIONS = (
    "nr",
    "no",
    "bv",
    "bijv",
    "ca",
    "evt",
    "incl",
    "excl",
    "dhr",
    "mevr",
    "mr",
    "mrs",
    "ref",
    "art",
)
_AFTER_ABBREVIATION = "".join(rf"(?<!\b{short}\.)" for short in (*_ABBREVIATIONS, r"\w\.\w"))
_END = re.compile(rf"(?<=[.!?]){_AFTER_ABBREVIATION}\s|(?<=[?!])(?=\w)", re.IGNORECASE)
_END_IN_PROSE = re.compile(
    rf"(?:(?<=[?!])|(?:(?<=\w\w\.)|(?<=\d\.)){_AFTER_ABBREVIATION})\s+|\n\n+", re.IGNORECASE
)
# Mail programs wrap lines near column 72, so only a shorter line was ended by its writer.
_WRAPPED_FROM = 55


def sentences(text: str) -> list[str]:
    """Whole ones, to be quoted or answered: links and initials stay in one piece, and so does a list."""
    return [sentence for part in _END_IN_PROSE.split(text) if (sentence := fold_space(part))]


def utterances(text: str) -> list[str]:
    """A finer cut, for the rules: people also end one with a new line, or leave out the space."""
    unwrapped = "".join(line + (" " if len(line) >= _WRAPPED_FROM else "\n") for line in text.splitlines())
    found = (fold_space(part) for line in unwrapped.split("\n") for part in _END.split(line))
    return [sentence for sentence in found if sentence]
