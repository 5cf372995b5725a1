"""Cutting a mail into sentences."""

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
# Mail programs wrap lines near column 72, so only a shorter line was ended by its writer.
_WRAPPED_FROM = 55


def sentences(text: str) -> list[str]:
    unwrapped = "".join(line + (" " if len(line) >= _WRAPPED_FROM else "\n") for line in text.splitlines())
    found = (fold_space(part) for line in unwrapped.split("\n") for part in _END.split(line))
    return [sentence for sentence in found if sentence]
