from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from typing import Literal

from core.settings.facts import InvoiceStatus, OrderStatus
from core.text import digest


@dataclass(frozen=True, kw_only=True)
class Order:
    number: str
    status: OrderStatus
    carrier: str = ""
    tracking: str = ""
    link: str = ""
    expected: date | None = None


@dataclass(frozen=True, kw_only=True)
class Invoice:
    number: str
    status: InvoiceStatus
    amount: Decimal
    currency: str = "EUR"
    due: date | None = None
    overdue: bool = False


@dataclass(frozen=True, kw_only=True)
class Passage:
    source: str
    title: str = ""  # The heading above its own, or the file's name.
    heading: str
    text: str
    until: date | None = None  # The last day on which it holds.


@dataclass(frozen=True, kw_only=True)
class Document:
    source: str
    passages: int
    problem: str = ""  # Why it could not be read.


# What a colleague must do or weigh before a draft goes out. Each has a text in the catalogue.
Caveat = Literal["aside", "guess", "partly", "copy", "payment_unseen", "other_times"]


@dataclass(frozen=True, kw_only=True)
class Fit:
    """How well the facts answer the mail: fully, unless it says otherwise."""

    doubt: str = ""  # Why a template must not answer. A model may judge for itself.
    caveat: Caveat | None = None
    words: str = ""  # What gave rise to either, for the team.

    def but(self, caveat: Caveat, words: str = "") -> "Fit":
        return Fit(doubt=self.doubt, caveat=caveat, words=self.words if self.doubt else words)


@dataclass(frozen=True, kw_only=True)
class Facts:
    """One route's findings: as values for a template, and in words for the team and the model."""

    statements: tuple[str, ...]
    lines: tuple[str, ...]  # The statements, each with its source.
    fresh: bool = True  # False supports a draft, never a send: the facts are stale, or have a caveat.
    fit: Fit = Fit()
    orders: tuple[Order, ...] = ()
    invoices: tuple[Invoice, ...] = ()
    slots: tuple[datetime, ...] = ()  # In UTC.
    passages: tuple[Passage, ...] = ()

    @property
    def digest(self) -> str:
        return digest(*self.statements, self.fit.doubt, self.fit.caveat or "")
