"""Tells what was newly written from the history around it, in one pass over the lines."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from gmail.reading.earlier import Earlier
from gmail.reading.openings import QUOTE_MARKS, Opening, is_quoted, is_rule, next_written, opening_at, unglued
from gmail.reading.quote_phrases import LIST_FOOTER

_WRAP_COLUMN = 70
_MORE_THAN = re.compile(r"> ?[€$£]?\d|>From ")  # "> 50 stuks", and what mbox files do to "From".
_GAPS = re.compile(r"\n{3,}")


class Split(NamedTuple):
    new: str
    history: str = ""  # Without the header that opens it, and without quote marks.
    forwarded: bool = False
    introduced: bool = True  # An attribution or a header says whose words the history holds.
    answered_within: bool = False  # Answers that were typed into the history are in `new`.


def split_history(text: str, earlier: Sequence[str] = ()) -> Split:
    lines = [piece.rstrip() for line in text.split("\n") for piece in unglued(line)]
    kept, quotes, opening, below = _scan(lines)
    known = Earlier(earlier)
    if opening is None or below is None:
        new = _joined(known.without_repeat(kept))
        return Split(new, _unquoted(quotes), _starts_with_forward(quotes), introduced=opening is not None)
    answers = known.additions(below[: _end_of_mail(below, 0)]) if earlier and not opening.forward else []
    return Split(
        _joined([*kept, "", *answers]), _unquoted(below), opening.forward, answered_within=any(answers)
    )


class _Scan(NamedTuple):
    kept: list[str]
    quotes: list[str]
    last_opening: Opening | None
    below: list[str] | None  # The lines under that opening, if all of them are history.


def _scan(lines: list[str]) -> _Scan:
    kept: list[str] = []
    quotes: list[str] = []
    last_opening = None
    written = False
    number = under_quotes = 0
    while number < len(lines):
        line = lines[number]
        if line and (opening := opening_at(lines, number)):
            _drop_rules(kept)
            if _ends_new_text(lines, opening, written=written):
                return _Scan(kept, quotes, opening, lines[opening.end :])
            last_opening, number = opening, opening.end
            continue
        if line and _is_history(lines, number, after_quote=bool(quotes)):
            quotes.append(line)
            if kept and kept[-1]:
                kept.append("")
            under_quotes = len(kept)
        else:
            kept.append(line)
            written = written or bool(line)
        number += 1
    if any(kept[:under_quotes]) and _is_list_footer(kept[under_quotes:]):
        del kept[under_quotes:]
    return _Scan(kept, quotes, last_opening, None)


def _ends_new_text(lines: list[str], opening: Opening, *, written: bool) -> bool:
    """Where quote marks follow, answers can stand between them. Where none do, the rest is history."""
    if opening.forward or (opening.has_fields and written):
        return True
    below = next_written(lines, opening.end)
    if not (written or opening.has_fields):  # The reply may have been typed just under the attribution.
        below = _end_of_mail(lines, below)
    return below == len(lines) or not is_quoted(lines[below])


def _is_list_footer(lines: list[str]) -> bool:
    start = next_written(lines, 0)
    return start < len(lines) and is_rule(lines[start]) and any(map(LIST_FOOTER.search, lines[start:]))


def _starts_with_forward(quotes: list[str]) -> bool:
    """Apple Mail puts its banner inside the quote."""
    top = _unquoted(quotes[:3])
    opening = opening_at([top.partition("\n")[0], ">"], 0) if top else None
    return opening is not None and opening.forward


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


def _end_of_mail(lines: list[str], start: int) -> int:
    """Where the mail that starts here begins to quote an older one."""
    written = (number for number in range(start, len(lines)) if lines[number])
    return next((n for n in written if is_quoted(lines[n]) or opening_at(lines, n)), len(lines))


def _drop_rules(kept: list[str]) -> None:
    while kept and (not kept[-1] or is_rule(kept[-1])):
        kept.pop()
    kept.append("")


def _unquoted(lines: list[str]) -> str:
    return QUOTE_MARKS.sub("", "\n".join(lines)).strip()


def _joined(lines: list[str]) -> str:
    return _GAPS.sub("\n\n", "\n".join(lines)).strip()
