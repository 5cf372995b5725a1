"""What words are about. The words are in concepts.toml."""

import tomllib
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from importlib.resources import files

from gateway.payment.disguise import in_latin

_LONGEST_PHRASE = 4
_LONGEST_STEM = 16


def concepts_in(words: Sequence[str]) -> Iterator[str]:
    """In reading order. A phrase takes the place of the words inside it; two phrases may overlap."""
    covered = 0
    for start, word in enumerate(words):
        for end in range(min(start + _LONGEST_PHRASE, len(words)), max(start, covered), -1):
            concept = _entries().get("_".join(words[start:end]))
            if concept := concept or (_by_stem(word) if end == start + 1 else None):
                yield concept
                covered = end
                break


@lru_cache(maxsize=10_000)
def _by_stem(word: str) -> str | None:
    entries = _entries()
    for size in range(min(len(word), _LONGEST_STEM), 2, -1):
        inside = (f"*{word[start : start + size]}*" for start in range(len(word) - size + 1))
        for entry in (f"*{word[-size:]}", f"{word[:size]}*", *inside):
            if entry in entries:
                return entries[entry]
    return None


@cache
def _entries() -> dict[str, str]:
    table = tomllib.loads(files(__package__).joinpath("concepts.toml").read_text("utf-8"))
    return {entry: concept for concept, entries in table.items() for entry in in_latin(entries).split()}
