"""Facts in words."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from bot.facts import notation
from bot.facts.values import Facts, Fit, Invoice, Order, Passage
from core.catalogue import Texts
from core.settings.root import Settings

_FOR_THE_CUSTOMER = ("copy", "payment_unseen", "other_times")  # Caveats that the reply itself speaks of.


class Statements:
    def __init__(self, settings: Settings) -> None:
        self._language = settings.company.language
        self._texts = Texts(self._language)
        self._zone = settings.company.time_zone
        self._minutes = settings.facts.meetings.minutes

    def of_orders(self, orders: Sequence[Order], source: str, fresh: bool) -> Facts:
        said = tuple(map(self._order, orders))
        return Facts(statements=said, lines=self._cite(said, source), fresh=fresh, orders=tuple(orders))

    def of_invoices(self, invoices: Sequence[Invoice], source: str, fresh: bool) -> Facts:
        said = tuple(map(self._invoice, invoices))
        return Facts(statements=said, lines=self._cite(said, source), fresh=fresh, invoices=tuple(invoices))

    def of_slots(self, slots: Sequence[datetime], source: str) -> Facts:
        said = tuple(map(self._slot, slots))
        return Facts(statements=said, lines=self._cite(said, source), slots=tuple(slots))

    def of_passages(self, passages: Sequence[Passage]) -> Facts:
        said = tuple(f"{each.heading}: {each.text}" if each.heading else each.text for each in passages)
        lines = (self._cite([words], each.source)[0] for words, each in zip(said, passages, strict=True))
        return Facts(statements=said, lines=tuple(lines), passages=tuple(passages))

    def qualified(self, facts: Facts, fit: Fit) -> Facts:
        if not fit.caveat:
            return replace(facts, fit=fit)
        note = self._texts(f"fact.caveats.{fit.caveat}", words=fit.words)
        told = [self._texts(f"fact.{fit.caveat}")] if fit.caveat in _FOR_THE_CUSTOMER else []
        return replace(
            facts, statements=(*facts.statements, *told), lines=(note, *facts.lines), fresh=False, fit=fit
        )

    def _order(self, order: Order) -> str:
        expected = order.expected and f"{notation.day(order.expected, self._language)} {order.expected.year}"
        return self._list(
            order=order.number,
            status=self._texts(f"fact.statuses.{order.status}"),
            carrier=order.carrier,
            tracking=order.tracking,
            expected=expected,
            link=order.link,
        )

    def _invoice(self, invoice: Invoice) -> str:
        return self._list(
            invoice=invoice.number,
            status=self._texts(f"fact.statuses.{invoice.status}"),
            amount=notation.money(invoice.amount, invoice.currency, self._language),
            due=invoice.due and notation.full_date(invoice.due, self._language),
        )

    def _slot(self, start: datetime) -> str:
        local = start.astimezone(self._zone)
        return self._texts(
            "fact.slot",
            day=f"{notation.day(local.date(), self._language)} {local.year}",
            time=notation.clock(start, self._zone),
            minutes=self._minutes,
        )

    def _list(self, **parts: object) -> str:
        return "; ".join(self._texts(f"fact.{name}", value=value) for name, value in parts.items() if value)

    def _cite(self, statements: Sequence[str], source: str) -> tuple[str, ...]:
        return tuple(self._texts("fact.cited", statement=each, source=source) for each in statements)
