"""What an invoice's record can tell its owner: the amount, the due date, and whether it is paid."""

import re
from contextlib import suppress
from decimal import Decimal

from bot.facts.cells import read_amount, read_currency, read_date, read_number
from bot.facts.cues import Cue, require_subject, sentences, whole
from bot.facts.layouts import INVOICE_STATUSES, read_status
from bot.facts.references import distinct, meant
from bot.facts.sources.records import MOST_IN_A_REPLY, Records
from bot.facts.values import Invoice
from core.handover import NeedsPerson
from core.question import Question
from core.settings.root import Settings
from core.tables import Row, Unreadable

_ANSWERABLE = Cue("""
    *bedrag, hoeveel, hoe hoog, totaal, verval*, wanneer, uiterlijk, betaaltermijn, betaaldatum, status, open
    openstaand*, openstaa[nt], betaald, betaling, voldaan, moet* ... betalen, te betalen, amount, how much
    total, due, when, deadline, outstanding, owe, paid, unpaid, payment, settled, balance
""")
_BEYOND_THE_RECORD = Cue("""
    kopie*, copy, duplica*, pdf, opnieuw, nogmaals, nog een keer, again, resend, toe ?(te )?sturen, download*
    (factuur|facturen) ... (sturen|mailen|opsturen|kwijt|niet ontvangen|niet vinden), geen factuur
    (stuur|sturen|mail) ... (de|een|mijn) factuur, (send|email|forward) ... (the|an|my) invoice, receipt
    kwitantie, specifi*, uitsplits*, opgebouwd, opbouw, breakdown, itemi[sz]*, waarvoor, waarom, why
    what ... for(?=[?]), uitleg*, toelicht*, explain, btw*, vat, tax, kvk*, tenaamstelling, op naam, *adres
    address, inkoop*, po, wijzig*, aanpass*, aan te passen, corrig*, change, amend*, credit*, korting*
    discount, terug*, refund*, klopt ... niet, niet klopt, onjuist*, verkeerd*, fout*, te (hoog|veel), hoger
    dubbel*, twee keer, onterecht*, wrong, incorrect, too (high|much), higher, twice, double, dispute
    uitstel*, *regeling, termijnen, in delen, later betalen, extension, extend, instal?lments?, postpone
    pay later, herinnering*, *herinnering, aanmaning*, incasso*, reminder, direct debit, boete, rente
    late fee, iban, rekeningnummer, (welke|jullie|uw) rekening, bank*, account, betaallink, tikkie, ideal
    *kenmerk, reference, link, (hoe|waar) (kan|moet|kunnen|moeten) ... (betalen|overmaken|voldoen)
    (how|where) (do|can|should) ... pay, wanneer (is|heb|hebben) ... (betaald(?! (zijn|worden))|ontvangen)
    when (was|did)
""")
_A_REQUEST = Cue("""
    (mag|mogen|kan|kunnen|wil|willen|mogelijk) ... betalen, niet ... betalen, (can|could|may) (i|we) pay
    (can't|cannot|unable to) pay, wanneer (krijg|ontvang|komt|sturen)*, when (will|do) ... (get|receive|send)
""")
_A_PARTICULAR_ONE = Cue(r"""
    (laatste|vorige|nieuwe|andere|last|latest|previous|new|other) (factuur|bestelling|invoice|order)
    (factuur|facturen|invoices?) (van|uit|over|voor|from|of|for) (?!mij\b|ons\b|jullie|u\b|me\b|us\b)\w+
""")
_THEIR_PAYMENT = Cue("""
    (mijn|onze|de) (betaling|overboeking) ... (ontvangen|binnen*|aangekomen|verwerkt), overgemaakt
    overgeboekt, (my|our) (payment|transfer), transferred, betaling is onderweg, afgeschreven
""")
_HAVING_PAID = Cue(
    "(heb|hebben|had|al|reeds|is|zijn) ... (betaald|voldaan), (i|we|i've|we've|already) ... paid"
)
_WONDERING = Cue("of, whether, if")
_AMOUNTS = re.compile(r"(?:[€$£]|\beuro?) ?(\d[\d.,]*)|(?<![\d.,])(\d[\d.,]*) ?euro?\b", re.IGNORECASE)


def answering_invoices(question: Question, records: Records, settings: Settings) -> list[Invoice]:
    asked = whole(question)
    require_subject(question, _ANSWERABLE, unless=(_BEYOND_THE_RECORD, _A_REQUEST))
    rows = meant(question, records.rows, "invoice")
    if not rows and not _A_PARTICULAR_ONE.find(asked):
        rows = _likely(records, settings)
    rows = distinct(rows, "invoice")
    if not 1 <= len(rows) <= MOST_IN_A_REPLY:
        raise NeedsPerson("which_invoice")
    invoices = [_invoice(row, records, settings) for row in rows]
    if any(invoice.status == "open" for invoice in invoices) and _says_they_paid(asked):
        raise NeedsPerson("payment_disputed")
    if _amounts(asked) - {invoice.amount for invoice in invoices}:
        raise NeedsPerson("amount_differs")
    return invoices


def _likely(records: Records, settings: Settings) -> list[Row]:
    """Without a number: the open invoices, or else the only one."""
    own = settings.facts.invoice_statuses
    unpaid = [
        row for row in records.rows if read_status(row.cells["status"], INVOICE_STATUSES, own) == "open"
    ]
    return unpaid or (list(records.rows) if len(records.rows) == 1 else [])


def _invoice(row: Row, records: Records, settings: Settings) -> Invoice:
    cells = row.cells
    status = read_status(cells["status"], INVOICE_STATUSES, settings.facts.invoice_statuses)
    with records.reading(row):
        amount, currency = read_amount(cells["amount"])
        return Invoice(
            number=read_number(cells["invoice"]),
            status=status,
            amount=amount,
            currency=currency or read_currency(cells["currency"]) or "EUR",
            due=read_date(cells["due"], records.day_first, settings.company.time_zone)
            if status == "open"
            else None,
        )


def _says_they_paid(asked: str) -> bool:
    statements = (each for each in sentences(asked) if not each.endswith("?") and not _WONDERING.find(each))
    return bool(_THEIR_PAYMENT.find(asked)) or any(map(_HAVING_PAID.find, statements))


def _amounts(asked: str) -> set[Decimal]:
    amounts = set()
    for before, after in _AMOUNTS.findall(asked):
        with suppress(Unreadable):
            amounts.add(read_amount((before or after).rstrip(".,"))[0])
    return amounts
