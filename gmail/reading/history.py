"""Tells what was newly written from the history around it, in one pass over the lines."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from gmail.reading.earlier import Earlier
from gmail.reading.openings import Opening, is_quoted, is_rule, next_written, opening_at, unglued

_WRAP_COLUMN = 70
_MORE_THAN = re.compile(r"> ?[€$£]?\d|>From ")  # "> 50 stuks", and what mbox files do to "From".
_QUOTE_MARKS = re.compile(r"^[ \t]*+>[> ]*", re.MULTILINE)
_GAPS = re.compile(r"\n{3,}")


class Split(NamedTuple):
    new: str
    below: str = ""  # The mail that the new text stands on top of, without its header and quote marks.
    forwarded: bool = False


def split_history(text: str, earlier: Sequence[str] = ()) -> Split:
    lines = [piece.rstrip() for line in text.split("\n") for piece in unglued(line)]
    kept, quotes, opening = _scan(lines)
    known = Earlier(earlier)
    if opening is None:
        return Split(_joined(known.without_repeat(kept)), _unquoted(quotes))
    below = lines[opening.end :]
    if earlier and not opening.forward:
        kept += ["", *known.additions(_first_mail(below))]
    return Split(_joined(kept), _unquoted(below), opening.forward)


def _scan(lines: list[str]) -> tuple[list[str], list[str], Opening | None]:
    """The new lines, the quoted ones, and the opening under which everything is history."""
    kept: list[str] = []
    quotes: list[str] = []
    written = False
    number = 0
    while number < len(lines):
        line = lines[number]
        if line and (opening := opening_at(lines, number)):
            _drop_rules(kept)
            below = next_written(lines, opening.end)
            marked = below < len(lines) and is_quoted(lines[below])
            if opening.forward or not marked or (opening.has_fields and written):
                return kept, quotes, opening
            quotes.append("")
            number = below
            continue
        if line and _is_history(lines, number, after_quote=bool(quotes)):
            quotes.append(line)
            if kept and kept[-1]:
                kept.append("")
        else:
            kept.append(line)
            written = written or bool(line)
        number += 1
    return kept, quotes, None


def _is_history(lines: list[str], number: int, *, after_quote: bool) -> bool:
    line = lines[number]
    if not (after_quote or ">" in line):
        return False
    above = lines[number - 1] if number else ""
    below = lines[number + 1] if number + 1 < len(lines) else ""
    if is_quoted(line):
        return after_quote or is_quoted(below) or not _MORE_THAN.match(line)
    # Some programs wrap a long quoted line, and give its end no quote mark.
    overflows = len(above) + 1 + len(line.partition(" ")[0]) > _WRAP_COLUMN and len(above) < 2 * _WRAP_COLUMN
    unfinished = not above.endswith((".", "?", "!", ":"))
    return is_quoted(above) and is_quoted(below) and overflows and unfinished


def _first_mail(lines: list[str]) -> list[str]:
    ends = (n for n, line in enumerate(lines) if line and (is_quoted(line) or opening_at(lines, n)))
    return lines[: next(ends, len(lines))]


def _drop_rules(kept: list[str]) -> None:
    while kept and (not kept[-1] or is_rule(kept[-1])):
        kept.pop()
    kept.append("")


def _unquoted(lines: list[str]) -> str:
    return _QUOTE_MARKS.sub("", "\n".join(lines)).strip()


def _joined(lines: list[str]) -> str:
    return _GAPS.sub("\n\n", "\n".join(lines)).strip()
