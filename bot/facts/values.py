from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal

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


@dataclass(frozen=True, kw_only=True)
class Facts:
    """One route's findings: as values for a template, and in words for the team and the model."""

    statements: tuple[str, ...]
    lines: tuple[str, ...]  # The statements, each with its source.
    fresh: bool = True  # Stale facts support a draft, never a send.
    orders: tuple[Order, ...] = ()
    invoices: tuple[Invoice, ...] = ()
    slots: tuple[datetime, ...] = ()  # In UTC.
    passages: tuple[Passage, ...] = ()

    @property
    def digest(self) -> str:
        return digest(*self.statements)
