"""What an invoice's record can tell its owner: the amount, the due date, and whether it is paid."""

import re
from contextlib import suppress
from datetime import date
from decimal import Decimal

from bot.facts.cells import read_amount, read_currency, read_date, read_number
from bot.facts.cues import NEGATION, Cue, whole
from bot.facts.layouts import INVOICE_STATUSES, read_status
from bot.facts.references import distinct, meant
from bot.facts.scope import Scope
from bot.facts.sources.records import Records
from bot.facts.values import Fit, Invoice
from core.handover import NeedsPerson
from core.question import Question
from core.sentences import sentences
from core.settings.root import Settings
from core.spreadsheets import Row, Unreadable

_MOST_IN_A_REPLY = 8
_COPY = """
    kopie*, copy, mis(t|sen)? (de |nog )?factuur, duplica*, pdf, resend
    factuur (\\S+ )?(nodig|niet ontvangen|nooit ontvangen), geen factuur
    (factuur|facturen|nota) ... (opnieuw|nogmaals|sturen|toesturen|mailen|opsturen|te sturen)
    (stuur|sturen|mail) ... (de|een|mijn) factuur, ontvang ... (de|een) factuur
    (de|een) factuur ontvangen(?=[?]), (send|email|forward|need|get) ... (the|an|my|our) invoice
    (haven't|not|never) received (the|an|my) invoice
"""
_WANTS_A_COPY = Cue(_COPY)
_AN_OVERVIEW = Cue("overzicht, overview, statement, list")
_SCOPE = Scope(
    subject=Cue(f"""
        *bedrag, hoeveel, hoe hoog, totaal, verval*, wanneer, uiterlijk, betaaltermijn, betalingstermijn
        welke datum, what date, betaaldatum, status, open, openstaand*, openstaa[nt], betaald, betaling
        voldaan, moet* ... betalen, te betalen, ontvangen, binnen*, aangekomen, verwerkt, bijgeschreven
        overgemaakt, in orde, schuldig, saldo, achterstand, amount, how much, total, due, overdue, when
        deadline, outstanding, owe, paid, unpaid, payment, settled, balance, receiv*, arrived
        c[oa]me (through|in), in order, up to date, {_COPY}
    """),
    trouble=Cue("""
        klopt ... niet, niet klopt, (staan|staat) ... op de factuur ... maar, maar ... (besteld|afgesproken)
        but ... (ordered|agreed), charged for, onjuist*, verkeerd*, fout*, te (hoog|veel), hoger, dubbel*
        twee keer, onterecht*, wrong, incorrect, too (high|much), higher, twice, double(?![ -]check), dispute
        uitstel*, *regeling, termijnen, in delen, later betalen, extension, instal?lments?, postpone
        pay later, aanmaning*, incassobureau, boete, rente, late fee, creditnota, creditfactuur, credit note
        refund*, (kan|kunnen|ga|wil) ... niet ... betalen, (can't|cannot|unable to) pay, iban, rekeningnummer
        (welke|jullie|uw) (bank)?rekening, bankgegevens, bank (details|account), account (number|details)
        betaallink, tikkie, payment link, (hoe|waar) (kan|moet|kunnen|moeten) ... (betalen|overmaken|voldoen)
        (how|where) (do|can|should) ... pay, aanbetaling, deelbetaling, (de helft|een deel) ... betaald
        deposit, paid (half|part), storn*, gestorneerd, chargeback
        (betalen jullie|betaalt u|you pay) (onze|mijn|our|my)
    """),
    extras=Cue("""
        receipt, kwitantie, betaalbewijs, specifi*, uitsplits*, opgebouwd, opbouw, breakdown, itemi[sz]*
        waarvoor, waar ... voor(?=[?]), waarom, why, what ... for(?=[?]), uitleg*, toelicht*, explain
        btw(?!-?aangifte), vat(?! return), kvk*, tenaamstelling, op naam, (?!mail|email)*adres, address
        inkoop*, po, wijzig*, aanpass*, aan te passen, corrig*, change, amend*, extend, credit*, korting*
        discount, terug ?(stort|betal)*, incasso*, direct debit, ideal, *kenmerk, reference, link
        wanneer (krijg|ontvang|komt|sturen)*
        wanneer (is|heb|hebben) ... (betaald(?! (zijn|worden))|ontvangen), when (was|did)
        when (will|do) ... (get|receive|send), (?<!wanneer )(mag|mogen|kan|kunnen|mogelijk) ... betalen
        (?<!when )(can|could|may) (i|we) pay, hoeveel (heb|hebben) (ik|we|wij) ... betaald
        how much (have|did) (i|we) ... (paid|pay)
    """),
)
_A_REMINDER = Cue("*herinnering*, reminder")
_A_PARTICULAR_ONE = Cue(r"""
    (laatste|vorige|nieuwe|andere|last|latest|previous|new|other) (factuur|bestelling|invoice|order)
    (factuur|facturen|invoices?) (van|uit|over|voor|from|of|for) (?!mij\b|ons\b|jullie|u\b|me\b|us\b)\w+
""")
_THEIR_PAYMENT = Cue("""
    (mijn|onze|de) (betaling|overboeking) ... (ontvangen|binnen*|aangekomen|verwerkt), overgemaakt
    overgeboekt, (my|our) (payment|transfer), transferred, betaling is onderweg, afgeschreven, gepind
    (ik|we|wij) betaalden?, (sent|wired) the (money|amount)
""")
_HAVING_PAID = Cue(
    "(heb|hebben|had|al|reeds|is|zijn) ... (betaald|voldaan), (i|we|i've|we've|already) ... paid"
)
_WONDERING = Cue("of, whether, if")
_AMOUNTS = re.compile(
    r"(?:[€$£]|\beuro?) ?(\d[\d.,]*)|(?<![\d.,])(\d[\d.,]*)(?: ?euro?\b|(?<=,\d\d)\b)", re.IGNORECASE
)


def answering_invoices(
    question: Question, records: Records, settings: Settings, today: date
) -> tuple[list[Invoice], Fit]:
    asked = whole(question)
    fit = _SCOPE.fit(question)
    wants_a_copy = _WANTS_A_COPY.find(asked) and not _AN_OVERVIEW.find(asked)
    rows = meant(question, records.rows, "invoice")
    if not rows:
        rows = _likely(records, settings)
        if _A_PARTICULAR_ONE.find(asked):
            fit = fit.but("guess")
        if (wants_a_copy or fit.caveat == "guess") and len(records.rows) > 1:
            rows = []
    rows = distinct(rows, "invoice")
    if not 1 <= len(rows) <= _MOST_IN_A_REPLY:
        raise NeedsPerson("which_invoice")
    invoices = [_invoice(row, records, settings, today) for row in rows]
    if _amounts(asked) - {invoice.amount for invoice in invoices}:
        raise NeedsPerson("amount_differs")
    reminder = _A_REMINDER.find(asked)
    if any(invoice.status == "open" for invoice in invoices) and _says_they_paid(asked):
        if reminder or wants_a_copy:
            raise NeedsPerson("payment_disputed")
        return invoices, fit.but("payment_unseen")
    if wants_a_copy:
        return invoices, fit.but("copy")
    return invoices, fit.but("aside", reminder) if reminder else fit


def _likely(records: Records, settings: Settings) -> list[Row]:
    """Without a number: those not yet paid, or else the last few in the table."""
    own = settings.facts.invoice_statuses
    unpaid = [
        row for row in records.rows if read_status(row.cells["status"], INVOICE_STATUSES, own) == "open"
    ]
    return unpaid or list(records.rows[-3:])


def _invoice(row: Row, records: Records, settings: Settings, today: date) -> Invoice:
    cells, zone = row.cells, settings.company.time_zone
    status = read_status(cells["status"], INVOICE_STATUSES, settings.facts.invoice_statuses)
    with records.reading(row):
        amount, currency = read_amount(cells["amount"])
        due = read_date(cells["due"], records.day_first, zone) if status == "open" else None
        return Invoice(
            number=read_number(cells["invoice"]),
            status=status,
            amount=amount,
            currency=currency or read_currency(cells["currency"]) or "EUR",
            due=due,
            overdue=due is not None and due < today,
        )


def _says_they_paid(asked: str) -> bool:
    clauses = (clause for sentence in sentences(asked) for clause in re.split(r", | maar | but ", sentence))
    statements = (each for each in clauses if not each.endswith("?") and not _WONDERING.find(each))
    said = filter(None, map(_HAVING_PAID.find, statements))
    return bool(_THEIR_PAYMENT.find(asked)) or any(not NEGATION.find(words) for words in said)


def _amounts(asked: str) -> set[Decimal]:
    amounts = set()
    for before, after in _AMOUNTS.findall(asked):
        with suppress(Unreadable):
            amounts.add(read_amount((before or after).rstrip(".,"))[0])
    return amounts
