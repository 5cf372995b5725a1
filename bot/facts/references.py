"""Which of a sender's own records a mail is about."""

import re
from collections.abc import Sequence
from functools import cache
from string import ascii_letters

from bot.facts.cells import month_numbers
from core.handover import NeedsPerson
from core.question import Question
from core.tables import Row, as_key

_TOKEN = r"[^\W_]+(?:[-/._][^\W_]+)*"
_NAMED = re.compile(
    r"(?:#|\b(?:order|bestel(?:ling)?|factuur|invoice|nota)(?:[ -]?(?:nummer|number|nr|no|id))?\b"
    rf"(?: is| was| met nummer)?[ .:#]{{0,4}})({_TOKEN})",
    re.IGNORECASE,
)


def meant(question: Question, rows: Sequence[Row], column: str) -> list[Row]:
    """The rows whose number the customer gave, last in this conversation; none if they gave no number.

    `rows` are the sender's own, so a stranger's number is as unknown as one that does not exist.
    """
    own_words = (turn.text for turn in reversed(question.earlier) if not turn.ours)
    for text in (f"{question.subject}\n{question.text}", question.anchor, *own_words):
        if found := _mentioned(text, rows, column):
            return found
    return []


def distinct(rows: Sequence[Row], column: str) -> list[Row]:
    """An export may repeat a record for each of its lines, as long as the repeats agree."""
    first: dict[str, Row] = {}
    for row in rows:
        if first.setdefault(_key(row.cells[column]), row).cells != row.cells:
            raise NeedsPerson("records_disagree", row.cells[column])
    return list(first.values())


def _mentioned(text: str, rows: Sequence[Row], column: str) -> list[Row]:
    named = {token for token in _NAMED.findall(_dates().sub(" ", text)) if _digits(token)}
    loose = {
        token for token in re.findall(_TOKEN, _other_numbers().sub(" ", text)) if len(_digits(token)) > 2
    }
    spellings: dict[str, list[Row]] = {}
    for row in rows:
        number = row.cells[column]
        for spelling in {
            _key(number),
            _key(number.lstrip("#").lstrip(ascii_letters)),
            _key(row.cells.get("tracking", "")),
        }:
            spellings.setdefault(spelling, []).append(row)

    known = {token for token in named | loose if _key(token) in spellings}
    # Beside a known number, only another that could be one too raises doubt: a house number does not.
    lengths = {len(_digits(token)) for token in known}
    unknown = {token for token in loose if not known or len(_digits(token)) in lengths} | named
    if unknown := unknown - known:
        raise NeedsPerson("number_not_theirs", min(unknown)[:50])
    numbers = {_key(row.cells[column]) for token in known for row in spellings[_key(token)]}
    return [row for row in rows if _key(row.cells[column]) in numbers]


def _key(number: str) -> str:
    return as_key(number.removesuffix(".0")).lstrip("0")  # An export may write 01001 as 1001.0.


def _digits(token: str) -> str:
    return "".join(filter(str.isdecimal, token))


@cache
def _dates() -> re.Pattern[str]:
    months = "|".join(month_numbers())
    return re.compile(
        rf"\b(?:\d\d? (?i:{months})\b(?: 20\d\d\b)?|(?i:{months})(?: \d\d?\w{{0,2}},?)? 20\d\d\b)"
    )


@cache
def _other_numbers() -> re.Pattern[str]:
    kinds = (
        _dates().pattern,
        r"\b\d+ ?(?:cm|mm|ml|kg|gram|watt|liter|stuks)\b",
        r"(?<!\S)\S{1,64}@\S+",
        r"(?<![\w-])(?:\d\d?[-/.]\d\d?(?:[-/.](?:20)?\d\d)?|20\d\d-\d\d-\d\d)(?![\w-])",
        r"\b[1-9]\d{3} ?[A-Z]{2}\b",  # A postcode.
        r"(?:\+\d\d|\b0[1-9])(?:[ -]?\d){8,10}\b",  # A telephone number.
        r"(?:[€$£]|\b(?i:eur|euro)) ?\d[\d.,]*|\b\d[\d.]{0,12}(?:,\d\d\b|(?:,\d\d)? ?(?i:euro?)\b)",
    )
    return re.compile("|".join(kinds))
