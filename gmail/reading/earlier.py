"""Recognises the words of a thread's earlier mails, however they have been wrapped since."""

import re
from collections.abc import Sequence
from functools import cached_property

from core.letter import strip_courtesies

_RUN = 3  # So many words in a row count as the same text.
_MAILS = 10
_CHARACTERS = 20_000  # Of each mail. What it added to the thread is at its top.
_SHORTEST_REPEAT = 8
_LINK = re.compile(r"<[^<>\s]*>|\[[^\[\]\n]*\]")
_WORD = re.compile(r"[^\W_]+")

Run = tuple[str, ...]


class Earlier:
    def __init__(self, texts: Sequence[str]) -> None:
        self._texts = [text[:_CHARACTERS] for text in texts[-_MAILS:]]

    def without_repeat(self, lines: list[str]) -> list[str]:
        """Drops an earlier mail that follows the new text with nothing to mark it."""
        if not self._texts:
            return lines
        known = self._known(lines)
        start = len(lines)
        while start and known[start - 1]:
            start -= 1
        # Someone who sends the same mail again has still written it.
        if strip_courtesies("\n".join(lines[:start])) and self._repeats_a_mail(lines[start:], share=0.8):
            return lines[:start]
        return lines

    def additions(self, lines: list[str]) -> list[str]:
        """The answers that were typed into an earlier mail which has no quote marks."""
        if not self._repeats_a_mail(lines, share=0.5):
            return []
        known = self._known(lines)
        seen = [number for number, line in enumerate(lines) if known[number] and _WORD.search(line)]
        if not seen:
            return []
        # Above and below the known text stand its greeting and signature, which we may not have been given.
        between = [lines[number] for number in range(seen[0], seen[-1]) if not known[number]]
        return [*between, strip_courtesies("\n".join(lines[seen[-1] + 1 :]))]

    @cached_property
    def _mails(self) -> list[set[Run]]:
        return [set(_runs(_words(text))) for text in self._texts]

    def _repeats_a_mail(self, lines: list[str], *, share: float) -> bool:
        runs = set(_runs(_words("\n".join(lines)[:_CHARACTERS])))
        own = (set(_runs(_words(text.partition("\n>")[0]))) for text in self._texts)
        return any(len(mail & runs) >= max(share * len(mail), _SHORTEST_REPEAT - _RUN) for mail in own)

    def _known(self, lines: list[str]) -> list[bool]:
        """For each line, whether all its words are in an earlier mail."""
        runs: set[Run] = set().union(*self._mails)
        whole_lines = {tuple(_words(line)) for text in self._texts for line in text.split("\n")}
        by_line = [_words(line) for line in lines]
        words = [word for line in by_line for word in line]
        covered = [False] * len(words)
        for start, run in enumerate(_runs(words)):
            if run in runs:
                covered[start : start + _RUN] = [True] * _RUN
        known, start = [], 0
        for line in by_line:
            known.append(all(covered[start : start + len(line)]) or tuple(line) in whole_lines)
            start += len(line)
        return known


def _words(text: str) -> list[str]:
    return _WORD.findall(_LINK.sub(" ", text).casefold())


def _runs(words: list[str]) -> list[Run]:
    return list(zip(*(words[offset:] for offset in range(_RUN)), strict=False))
