"""Words that say nothing about what a mail asks for. They are in `everyday.toml`."""

import tomllib
from functools import cache, lru_cache
from importlib.resources import files

from core.keywords import words

_LONGEST_ENDING = 12


def generalised(text: str) -> str:
    """The words of the text, with "product" for a kettle and "relative" for an aunt."""
    return " ".join(map(_group_of, words(text)))


@lru_cache(maxsize=4096)
def _group_of(word: str) -> str:
    groups = _groups()
    entries = (word, *(f"*{word[-length:]}" for length in range(_LONGEST_ENDING, 2, -1)))
    return next((groups[entry] for entry in entries if entry in groups), word)


@cache
def _groups() -> dict[str, str]:
    file = tomllib.loads((files("bot.triage") / "everyday.toml").read_text("utf-8"))
    return {entry: group for group, listing in file.items() for entry in listing.split()}
