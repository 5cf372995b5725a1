"""Which values in a reply rest on nothing. The reply may come from a hostile model."""

import re
from collections.abc import Iterator
from itertools import pairwise

from core.text import HIDDEN
from core.values.links import Target
from core.values.moments import date_beside, weekday_of
from core.values.quantities import has_cents
from core.values.scan import find_values
from core.values.value import Kind, Meaning, Value, ValueSet, lead_in, visible

_REFERENCE_LABEL = re.compile(
    r"\b(?:bestel|order|factu|invoice)\w*"
    r"(?:[ :#.(\"']+(?:met|onder|het|is|with|under|the|nummer|number|nr|no|id|kenmerk|reference))*"
    r"[ :#.(\"']*$"
)
_REFERENCE = re.compile(r"[A-Za-z]{0,8}[-_/]?\d[\w/-]{2,23}")
_AND = re.compile(r",? (?:(?:en|and|of|or) )?#?")
_THROUGH = re.compile(r" ?(?:-|t/m|tot en met|tot|to|through|until) ?")
_EMOJI_STYLE = "\ufe0f"


def ungrounded(reply: str, grounds: str, mail: str) -> list[str]:
    """The values in `reply` that are not, by value, in `grounds`; each once, as it is written.

    Only a number that the reply itself calls an order or invoice number may come from `mail`. A hidden
    character is listed by its code point, because it can reverse digits or cut a link in two.
    """
    known = find_values(grounds)
    grounded = ValueSet([*known, *_implied(known, visible(grounds))])
    weekdays = {value.key: day for value in known if (day := weekday_of(value)) is not None}
    values = find_values(reply)
    references = set(_references(values, visible(reply)))
    quoted = ValueSet(find_values(mail) if references else ())

    def holds(index: int, value: Value) -> bool:
        if value.kind is Kind.WEEKDAY and (day := date_beside(values, index)) and day.key in weekdays:
            return value.key == weekdays[day.key]
        return value in grounded or (value in references and value in quoted)

    missing = [value.text for index, value in enumerate(values) if not holds(index, value)]
    hidden = set(HIDDEN.findall(reply)) - set(grounds) - {_EMOJI_STYLE}
    return [*dict.fromkeys(missing), *sorted(f"U+{ord(character):04X}" for character in hidden)]


def _implied(values: list[Value], text: str) -> Iterator[Meaning]:
    """What the grounds say in other words."""
    for value in values:
        if (weekday := weekday_of(value)) is not None:
            yield Meaning(Kind.WEEKDAY, weekday)
        elif value.kind is Kind.LINK and isinstance(value.key, Target):
            yield Meaning(Kind.LINK, Target(value.key.site, ""))
        elif value.kind is Kind.NUMBER and has_cents(value.text):
            yield Meaning(Kind.AMOUNT, value.key)
        elif value.kind is Kind.AMOUNT:
            yield Meaning(Kind.NUMBER, value.key, "money")
    for first, last in pairwise(values):
        if first.kind is last.kind is Kind.WEEKDAY and _THROUGH.fullmatch(text, first.end, last.start):
            yield from (Meaning(Kind.WEEKDAY, day) for day in range(7) if _within(day, first.key, last.key))


def _within(day: int, first: object, last: object) -> bool:
    return isinstance(first, int) and isinstance(last, int) and (day - first) % 7 <= (last - first) % 7


def _references(values: list[Value], text: str) -> Iterator[Value]:
    """The numbers in "bestelling 1042" and "facturen F-17 en F-18"."""
    last_end = None
    for value in values:
        if value.kind not in (Kind.NUMBER, Kind.CODE) or not _REFERENCE.fullmatch(value.text):
            continue
        continues = last_end is not None and _AND.fullmatch(text, last_end, value.start)
        if value.detail is None and (continues or _REFERENCE_LABEL.search(lead_in(text, value.start))):
            last_end = value.end
            yield value
