"""What an order's record can tell its owner."""

import re
from datetime import date, timedelta

from bot.facts.carriers import carrier_name, tracking_link
from bot.facts.cells import read_code, read_date, read_name, read_number
from bot.facts.cues import NEGATION, Cue, require_subject, whole
from bot.facts.layouts import ORDER_STATUSES, read_status
from bot.facts.references import distinct, meant
from bot.facts.sources.records import MOST_IN_A_REPLY, Records
from bot.facts.values import Order
from core.handover import NeedsPerson
from core.question import Question
from core.settings.root import Settings
from core.tables import Row

_ITS_PROGRESS = Cue(r"""
    waar, wanneer, hoe ?lang, *status, blijft, blijven, verz[eo]nd*, verstuurd, onderweg, bezorgd, geleverd
    lever(ing|tijd|datum), bezorg(ing|datum), verwacht*, ontvang*, binnen, komt, aankom*, aangekomen, in huis
    klaar, weg, de deur uit, track*, *trace, t&t, volgen, barcode, zendingsnummer, wacht*, update, nieuws
    hoe (staat|zit) het, (niets|niks) ... gehoord, where, when, how long, ship*, sent, dispatch*
    deliver(ed|y), arriv*, receiv*, expect*, eta, way, ready, wait*, news
    ^((mijn|my) )?((order|bestelling) )?#?\S*\d[?.]+$
""")
_A_REQUEST = Cue("""
    (kan|kun|kunt|kunnen|mag|graag) ... (bezorgd worden|geleverd worden|worden bezorgd|worden geleverd)
    (kan|kun|kunt|kunnen|mag|graag) ... (bezorgen|leveren|afleveren|afhalen|ophalen|achterlaten)
    (can|could|please) (you |it be |i )?(deliver*|leave|collect|pick), nodig, uiterlijk, op tijd, in time
    need (it|them|this), dringend, urgent*
""")
_SOMETHING_CAME = Cue("""
    (heb|hebben) ... (pakket*|bestelling)( vandaag| gisteren| net)? (ontvangen|binnen), bezorger, driver
    (?<!of )(het|mijn|de) (pakket*|bestelling) is( vandaag| gisteren| net)? (aangekomen|binnen)
    (i|we|i've) (have )?received (the|my|our) (parcel|package|order), in plaats van, instead of
""")
_ANOTHER_ORDER = Cue(r"""
    (twee|drie|tweede|andere|nieuwe|vorige|beide|nog een|meerdere|haar|\d) (bestelling*|orders?|pakket*)
    (two|three|second|other|another|new|previous|both|his|her) (orders?|parcels?|packages?), namens, on behalf
""")
_BEYOND_THE_RECORD = Cue(r"""
    *adres ... (wijzig|verander|aanpass|klopt)*, (ander|nieuw|oud|verkeerd)e? *adres, adreswijziging, verhuisd
    (different|another|new|old|wrong) address, wijzig*, verander*, aanpassen, aan te passen, toevoegen
    omruilen, ruilen, change, add, exchange, annule*, cancel*, retour*, terug ?(stur|gestuurd|stort|betal)*
    return*, refund*, kapot*, beschadigd*, defect*, gebroken, damaged, broken, faulty, verkeerde?, wrong
    incorrect, ontbre*, ontbrak*, mist, missen, missing, incomplee?te?, de rest, the rest, maar (een|1) van
    only (one|1|part), (een|1|eerste|tweede) deel, de helft, kwijt*, zoek(geraakt)?(?=[.!?]|$), vermist
    gestolen, (is|got|been|be) lost, stolen, buren, buurman, buurvrouw, neighbou?rs?, niet thuis
    not (be )?(at )?home, op vakantie, on holiday, (andere|latere) (dag|datum)
    (eerder|later|sneller) ... (bezorg|lever|verstu|verzend)*, spoed*, expedite
    (another|different) (day|date), (deliver|ship|send)* ... (earlier|later|sooner|faster), hoe laat
    what time, tijdvak, time slot, factuur, invoice, afgeschreven, charged, douane, customs, waarom, why
    (link|code|tracking*|trace) ... (doet het niet|ongeldig|onbekend|not work*|doesn't work|invalid)
    (werkt|klopt) ... niet, niet werkt, al (dagen|weken|\w+ dagen|een week) ... (stil|hetzelfde|op)
    staat ... stil, stuck, (hasn't|has not|not) (moved|updated|been updated)
""")
_SAID_TO_BE_DELIVERED = Cue("""
    (staat|stond|zegt|volgens|meldt|melding|geeft|zou) ... (bezorgd|geleverd|afgeleverd)
    (says|said|shows|marked|according|states|claims) ... delivered
""")
_STILL_WAITING = Cue("""
    waar (is|blijft|blijven|zijn|ligt), where, wanneer, when, wacht*, wait*, nog steeds, still, hoe lang
    how long, onderweg, leeg, empty, verwacht*, expect*, komt, coming
""")
_ASKS_FOR_THE_CODE = Cue("track*, *trace, t&t, volgen, barcode, zendingsnummer")


def answering_orders(question: Question, records: Records, settings: Settings, today: date) -> list[Order]:
    asked = whole(question)
    if words := _SAID_TO_BE_DELIVERED.find(asked):
        raise NeedsPerson("delivery_disputed", words)
    require_subject(question, _ITS_PROGRESS, unless=(_BEYOND_THE_RECORD, _A_REQUEST, _SOMETHING_CAME))
    reader = _Reader(records, settings, today)
    rows = meant(question, records.rows, "order")
    if not rows and not _ANOTHER_ORDER.find(asked):
        rows = [row for row in records.rows if reader.is_running(row)]
    rows = distinct(rows, "order")
    if not 1 <= len(rows) <= MOST_IN_A_REPLY:
        raise NeedsPerson("which_order")
    orders = [reader.order(row) for row in rows]
    for order in orders:
        _check(order, asked)
    return orders


def _check(order: Order, asked: str) -> None:
    if order.status == "delivered" and (words := NEGATION.find(asked) or _STILL_WAITING.find(asked)):
        raise NeedsPerson("delivery_disputed", words)
    if order.status == "shipped" and not (order.tracking or order.link) and _ASKS_FOR_THE_CODE.find(asked):
        raise NeedsPerson("no_tracking_code", order.number)


class _Reader:
    _CLOSED = Cue("geannuleerd, cancell?ed, terugbetaald, refunded, geretourneerd, returned, mislukt, failed")

    def __init__(self, records: Records, settings: Settings, today: date) -> None:
        self._records = records
        self._facts = settings.facts
        self._zone = settings.company.time_zone
        self._today = today

    def is_running(self, row: Row) -> bool:
        """Whether a customer who gives no number may mean this order."""
        if self._is_old(row) or self._CLOSED.find(row.cells["status"]):
            return False
        return read_status(row.cells["status"], ORDER_STATUSES, self._facts.order_statuses) != "delivered"

    def order(self, row: Row) -> Order:
        cells = row.cells
        with self._records.reading(row):
            number = read_number(cells["order"])
            status = read_status(cells["status"], ORDER_STATUSES, self._facts.order_statuses)
            if status == "delivered":
                return Order(number=number, status=status)
            if status == "ready_for_pickup" and cells["tracking"]:
                raise NeedsPerson("status_needs_person", cells["status"])  # With us, or at a parcel point?
            expected = self._date(row, "expected")
            if (expected and expected < self._today) or self._is_old(row):
                raise NeedsPerson("delivery_overdue", number)
            carrier = read_name(cells["carrier"])
            link = next(filter(_is_link, (cells["link"], cells["tracking"])), "")
            code = "" if _is_link(cells["tracking"]) else read_code(cells["tracking"])
        return Order(
            number=number,
            status=status,
            carrier=carrier_name(carrier),
            tracking=code,
            link=link or tracking_link(carrier, code, cells["postcode"], self._facts.tracking_links),
            expected=expected,
        )

    def _is_old(self, row: Row) -> bool:
        placed = self._date(row, "placed")
        if not placed or self._today - placed <= timedelta(days=self._facts.recent_days):
            return False
        expected = self._date(row, "expected")
        return not expected or expected < self._today

    def _date(self, row: Row, column: str) -> date | None:
        with self._records.reading(row):
            return read_date(row.cells[column], self._records.day_first, self._zone)


def _is_link(cell: str) -> bool:
    return bool(re.fullmatch(r"https?://\S+", cell))
