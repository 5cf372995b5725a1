"""What a sentence is about, whatever its wording or language. The words are in `cues.toml`."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from itertools import combinations

from bot.rules import PhraseBook, parse_phrases
from bot.triage.everyday import generalised
from bot.triage.features import Document, Group, wording
from core.keywords import words

_WARNING = "!"
GRAVE_WARNINGS = frozenset(_WARNING + name for name in ("law", "media", "data", "bank", "harm", "machine"))
BESIDES = _WARNING + "besides"
_REFERENCE = re.compile(r"\d{4}")
_PURPOSE = re.compile(
    r"\b(?:(?:is|s|nodig|need it|needed) (?:voor|for)|behoeve van|kader van|verband met|betreft"
    r"|over (?:de|het|uw|jullie)|about (?:the|your)|regarding|concerning) (.*)"
)
_MAX_PAIRED = 12
_STEM_LENGTHS = range(3, 16)
_OPENERS = """
    waar wanneer wat hoe hoeveel hoelang welke wie kan kun kunt kunnen mag is zijn heb hebben heeft zou zouden
    komt wordt where when what how which who can could may are do does did has have will would any
"""
_QUESTION_OPENERS = frozenset(_OPENERS.split())


def describe(sentence: str) -> Document:
    """Its wording, its cues alone and in pairs, and its warnings, which no length of sentence waters down."""
    found = cues(sentence)
    shape = {"#": _REFERENCE.search(sentence), "?": asks(sentence)}
    marks = [*(mark for mark, seen in shape.items() if seen), *found]
    pairs = map("+".join, combinations(sorted(marks[:_MAX_PAIRED]), 2))
    alarms = [cue for cue in found if cue.startswith(_WARNING)]
    return (
        *(Group(0.35, group.terms) for group in wording(generalised(sentence))),
        Group(min(0.2, 0.07 * len(marks)), [f"@{mark}" for mark in (*marks, *pairs)]),
        Group(0.1, [_WARNING, *alarms] if alarms else []),
    )


def asks(sentence: str) -> bool:
    return "?" in sentence or not _QUESTION_OPENERS.isdisjoint(words(sentence)[:1])


def wants(sentence: str) -> bool:
    """A wish, or "still no parcel", asks as much as a question."""
    return asks(sentence) or not {"wish", "not_yet"}.isdisjoint(cues(sentence))


def purpose(sentence: str) -> str:
    """What the writer says that it is for, or about."""
    match = _PURPOSE.search(" ".join(words(sentence)))
    return match[1] if match else ""


def warnings(sentence: str) -> set[str]:
    return {cue for cue in cues(sentence) if cue.startswith(_WARNING)}


def cues(sentence: str) -> list[str]:
    tokens = words(sentence)
    book, _ = _lexicon()
    by_stem = (cue for token in tokens for cue in _stem_cues(token[:60]))
    return list(dict.fromkeys([*(match.target for match in book.scan(tokens)), *by_stem]))


@lru_cache(maxsize=4096)
def _stem_cues(word: str) -> list[str]:
    _, stems = _lexicon()
    return [cue for stem in _stems_of(word) for cue in stems.get(stem, ())]


def _stems_of(word: str) -> Iterator[str]:
    for length in _STEM_LENGTHS:
        yield f"{word[:length]}*"
        yield f"*{word[-length:]}"


@cache
def _lexicon() -> tuple[PhraseBook, dict[str, list[str]]]:
    file = tomllib.loads((files("bot.triage") / "cues.toml").read_text("utf-8"))
    listings = file["plain"] | {_WARNING + name: listing for name, listing in file["warning"].items()}
    phrases: dict[str, list[str]] = {}
    stems: dict[str, list[str]] = {}
    for cue, listing in listings.items():
        for entry in parse_phrases(listing):
            if "*" in entry:
                stems.setdefault(entry, []).append(cue)
            else:
                phrases.setdefault(cue, []).append(entry)
    return PhraseBook(phrases), stems
