"""Which of a sender's own records a mail is about."""

import re
from collections.abc import Sequence
from functools import cache
from string import ascii_letters

from bot.facts.cells import month_numbers
from core.handover import NeedsPerson
from core.question import Question
from core.spreadsheets import Row, as_key

_TOKEN = r"[^\W_]+(?:[-/._][^\W_]+)*"
_NAMED = {
    column: re.compile(
        rf"\b(?:{names})(?:[ -]?(?:nummer|number|nr|no|id))?\b"
        rf"(?: is| was| met nummer)?[ .:#]{{0,4}}({_TOKEN})",
        re.IGNORECASE,
    )
    for column, names in {"order": "order|bestel(?:ling)?", "invoice": "factuur|invoice|nota"}.items()
}
_HASHED = re.compile(rf"#({_TOKEN})")
_SHORTEST_WORD = 6  # Of a number that has only letters.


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


def without_order_lines(rows: Sequence[Row]) -> list[Row]:
    """Shopify gives an order's status on the first of its lines only."""
    described = {row.cells["order"] for row in rows if row.cells["status"]}
    return [row for row in rows if row.cells["status"] or row.cells["order"] not in described]


def _mentioned(text: str, rows: Sequence[Row], column: str) -> list[Row]:
    spellings: dict[str, list[Row]] = {}
    for row in rows:
        number = row.cells[column]
        for spelling in {
            _key(number),
            _key(number.lstrip("#").lstrip(ascii_letters)),
            _key(row.cells.get("tracking", "")),
        } - {""}:
            spellings.setdefault(spelling, []).append(row)

    text = _dates().sub(" ", text)
    # The order's number in a mail about its invoice is no unknown invoice, and the other way round.
    for pattern in (pattern for kind, pattern in _NAMED.items() if kind != column):
        text = pattern.sub(lambda found: found[0] if _key(found[1]) in spellings else " ", text)
    named = {token for token in (*_NAMED[column].findall(text), *_HASHED.findall(text)) if _digits(token)}
    loose = {
        token
        for token in re.findall(_TOKEN, _other_numbers().sub(" ", text))
        if len(_digits(token)) > 2 or (len(token) >= _SHORTEST_WORD and _key(token) in spellings)
    }
    known = {token for token in named | loose if _key(token) in spellings}
    # Only what could be such a number raises doubt: a house number or the Luna 300 does not.
    lengths = {len(_digits(token)) for token in known}
    shortest = min(len(_digits(row.cells[column]).lstrip("0")) for row in rows)
    unknown = named | {
        token
        for token in loose
        if (len(_digits(token)) in lengths if known else len(_digits(token)) >= shortest)
    }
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
        r"\b(?i:in|sinds|since|\w*jaar|year) 20\d\d\b(?![-/.]\d)",
        r"\b\d+ ?(?:m2|cm|mm|ml|kg|gram|watt|liter|stuks)\b",
        r"(?<!\S)\S{1,64}@\S+",
        r"(?<![\w-])(?:\d\d?[-/.]\d\d?(?:[-/.](?:20)?\d\d)?|20\d\d-\d\d-\d\d)(?![\w-])",
        r"\b[1-9]\d{3} ?[A-Z]{2}\b",  # A postcode.
        r"(?:\+\d\d|\b0[1-9])(?:[ -]?\d){8,10}\b",  # A telephone number.
        r"(?:[€$£]|\b(?i:eur|euro)) ?\d[\d.,]*|\b\d[\d.]{0,12}(?:,\d\d\b|(?:,\d\d)? ?(?i:euro?)\b)",
    )
    return re.compile("|".join(kinds))
