"""The headings and statuses that companies usually use."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self, TypeVar

from core.handover import NeedsPerson
from core.settings.facts import Column, InvoiceStatus, OrderStatus
from core.spreadsheets import as_key

Status = TypeVar("Status", bound=str)


@dataclass(frozen=True)
class Layout:
    name: str
    columns: Mapping[str, tuple[str, ...]]
    required: tuple[str, ...]
    dates: tuple[str, ...]

    def headed(self, own: Mapping[Column, str]) -> Self:
        """A column that the company names must be there, and its heading serves no other."""
        taken = set(map(as_key, own.values()))
        usual = {
            name: tuple(heading for heading in headings if as_key(heading) not in taken) or (name,)
            for name, headings in self.columns.items()
        }
        columns = usual | {name: (heading,) for name, heading in own.items()}
        return replace(self, columns=columns, required=(*self.required, *own))


def _split(names: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in names.split(","))


_EMAIL = _split("""email, e-mailadres, email address, klant e-mail, e-mail klant, e-mailadres klant,
    customer email, billing email, email (billing), contact email, e-mail (facturering),
    e-mailadres (facturering), facturering e-mail, factuur e-mail, e-mailadres facturering, e-mail contact,
    mailadres, mail""")

ORDERS = Layout(
    "orders",
    {
        "order": _split("""order, bestelnummer, ordernummer, order number, bestelling, ordernr, bestelnr,
            order no, order id, bestel-id, order reference, orderreferentie, nummer, number, name"""),
        "email": _EMAIL,
        "status": _split("""bezorgstatus, verzendstatus, delivery status, shipping status, fulfillment status,
            status, bestelstatus, order status, status bestelling"""),
        "carrier": _split("""carrier, vervoerder, bezorgdienst, pakketdienst, koerier, courier, transporteur,
            verzender, verzendpartij, shipping carrier, tracking provider, tracking company"""),
        "tracking": _split("""tracking, track & trace, track en trace, track and trace, track & trace code,
            track en trace code, track and trace code, trackingcode, trackingnummer, tracking number, t&t,
            t&t code, track & trace nummer, tracking no, volgcode, pakketnummer, barcode, zendingsnummer,
            volgnummer pakket"""),
        "link": _split("tracking link, tracking url, track & trace link, track & trace url, volglink"),
        "postcode": _split("""shipping postcode, shipping zip, postcode (shipping), postcode (verzending),
            postcode, postal code, zip, zip code"""),
        "placed": _split("placed, besteldatum, orderdatum, besteld op, order date, created at"),
        "payment": _split("financial status, payment status, betaalstatus"),
        "cancelled": _split("cancelled at, geannuleerd op"),
        "expected": _split("""expected, verwacht, verwachte levering, verwachte leverdatum,
            verwachte bezorging, verwachte bezorgdatum, verwachte datum, verwacht op, leverdatum,
            bezorgdatum, afleverdatum, expected delivery, expected delivery date, expected date,
            estimated delivery, delivery date, eta"""),
    },
    required=("order", "email", "status"),
    dates=("placed", "expected"),
)

INVOICES = Layout(
    "invoices",
    {
        "invoice": _split("""invoice, factuurnummer, invoice number, factuur, factuurnr, invoice no,
            invoice nr, invoice id, nummer, number"""),
        "email": _EMAIL,
        "amount": _split("""bedrag incl. btw, totaal incl. btw, bedrag inclusief btw,
            totaalprijs inclusief btw, totaalbedrag incl. btw, total incl. vat, totaalbedrag, totaal, total,
            total amount, factuurbedrag, invoice amount, amount, bedrag, bedrag (EUR), amount (EUR)"""),
        "currency": _split("currency, valuta, munteenheid"),
        "due": _split("due, vervaldatum, due date, vervalt, vervalt op, vervaldag, uiterste betaaldatum"),
        "status": _split("betaalstatus, payment status, status, factuurstatus, invoice status"),
    },
    required=("invoice", "email", "amount", "status"),
    dates=("due",),
)

# A status that is not here, such as "cancelled" or "partly paid", calls for a person.
ORDER_STATUSES: dict[OrderStatus, str] = {
    "processing": """processing, in behandeling, in verwerking, wordt verwerkt, nieuw, new, open, pending,
        besteld, ordered, bevestigd, confirmed, betaald, paid, ingepakt, packed, wordt ingepakt, packing,
        klaar voor verzending, ready to ship, nog niet verzonden, niet verzonden, not shipped,
        unfulfilled, in productie, in progress, verwerken, verwerking, te verzenden""",
    "backorder": "backorder, backordered, in backorder, on backorder, nalevering, in nalevering",
    "shipped": """shipped, verzonden, verstuurd, onderweg, sent, dispatched, in transit, on its way,
        out for delivery, in bezorging, fulfilled""",
    "ready_for_pickup": """ready for pickup, ready for collection, klaar om af te halen, klaar voor afhalen,
        af te halen, ligt klaar""",
    "delivered": "delivered, bezorgd, geleverd, afgeleverd",
}
INVOICE_STATUSES: dict[InvoiceStatus, str] = {
    "open": """open, openstaand, staat open, onbetaald, niet betaald, nog niet betaald, te betalen, unpaid,
        outstanding, due, verzonden, verstuurd, sent, te laat, achterstallig, verlopen, overdue, late,
        herinnerd, herinnering verstuurd, reminded, awaiting payment, wacht op betaling""",
    "paid": "paid, betaald, voldaan, settled",
}


def read_status(cell: str, usual: Mapping[Status, str], own: Mapping[str, Status]) -> Status:
    names = {name: status for status, names in usual.items() for name in _split(names)} | dict(own)
    for name, status in reversed(names.items()):
        if as_key(name) == as_key(cell):
            return status
    raise NeedsPerson("status_needs_person", cell[:60])
