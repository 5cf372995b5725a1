"""How far the reply that the team sent is from the draft, and whether that makes the draft bad."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

import Levenshtein

from core.letter import strip_courtesies
from core.text import fold_space
from promotion.changed_values import changed_kinds
from promotion.negation import negation_changed

# Levenshtein is quadratic. No draft comes near this length, so a reply that differs past it is another text.
MAX_COMPARED = 30_000


class Fault(StrEnum):
    """Why a draft is bad. Each has a text in the catalogue under `fault.`."""

    NUMBER = "number"
    CODE = "code"
    DATE = "date"
    TIME = "time"
    WEEKDAY = "weekday"
    AMOUNT = "amount"
    LINK = "link"
    ADDRESS = "address"
    PHONE = "phone"
    NEGATION = "negation"
    REWRITTEN = "rewritten"


@dataclass(frozen=True)
class Comparison:
    distance: float
    faults: tuple[Fault, ...]

    @property
    def bad(self) -> bool:
        return bool(self.faults)


def compare(
    draft: str, sent: str, *, signature: str = "", rewritten_at: float = 0.5, today: date | None = None
) -> Comparison:
    """`sent` is without quoted history. `today` tells the weekday of a date that has no year."""
    draft, sent = (fold_space(strip_courtesies(text, signature)) for text in (draft, sent))
    if draft == sent:
        return Comparison(0.0, ())
    longer = max(len(draft), len(sent))
    unread = 0 if draft[MAX_COMPARED:] == sent[MAX_COMPARED:] else longer - MAX_COMPARED
    draft, sent = draft[:MAX_COMPARED], sent[:MAX_COMPARED]
    distance = (Levenshtein.distance(draft, sent) + unread) / longer

    faults = {Fault(kind) for kind in changed_kinds(draft, sent, today)}
    if negation_changed(draft, sent):
        faults.add(Fault.NEGATION)
    if unread or distance >= rewritten_at:
        faults.add(Fault.REWRITTEN)
    return Comparison(distance, tuple(fault for fault in Fault if fault in faults))
