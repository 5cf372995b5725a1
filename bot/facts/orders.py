"""What an order's record can tell its owner."""

import re
from datetime import date, timedelta

from bot.facts.carriers import carrier_name, tracking_link
from bot.facts.cells import read_code, read_date, read_name, read_number
from bot.facts.cues import NEGATION, Cue, whole
from bot.facts.layouts import ORDER_STATUSES, read_status
from bot.facts.references import distinct, meant, without_order_lines
from bot.facts.scope import Scope
from bot.facts.sources.records import Records
from bot.facts.values import Fit, Order
from core.handover import NeedsPerson
from core.question import Question
from core.settings.root import Settings
from core.spreadsheets import Row, as_key

_MOST_IN_A_REPLY = 3
_SCOPE = Scope(
    subject=Cue(r"""
        waar, wanneer, hoe ?lang, *status, stand van zaken, blijft, blijven, verz[eo]nd*, verstu*, onderweg
        opgestuurd, bezorg*, geleverd, lever*, verwacht*, ontvang*, binnen, komt, komen, aankom*, aangekomen
        in huis, klaar, weg, de deur uit, op de post, track*, *trace, t&t, volgen, barcode, zending*
        (everything|all) (ok|okay|alright|fine), in orde, wacht*, update, nieuws, hoe (staat|zit) het met
        hoe ver, (goed )?doorgekomen, verwerkt, in behandeling, nog (steeds )?(niets|niks|niet|geen)
        (niets|niks) ... gehoord, er (dan )?al, vervoerder, postnl, dhl, dpd, where, when, how long, ship*
        sent, dispatch*, deliver*, arriv*, receiv*, expect*, eta, way, ready, wait*, news, carrier, courier
        go(ne)? (out|through), processed, no sign, still (nothing|no|not), left, progress
        ^((mijn|my) )?((order|bestelling) )?#?\S*\d[?.]+$
    """),
    trouble=Cue(r"""
        *adres ... (wijzig|verander|aanpass|klopt)*, (ander|nieuw|oud|verkeerd)e? *adres, adreswijziging
        (different|another|new|old|wrong) address, annule*, cancel*, geld terug, refund*, kapot*, beschadigd*
        defect*, gebroken, damaged, broken, faulty, verkeerde, wrong (item|size|colou?r|product|one), ontbre*
        ontbrak*, mist, missen, missing(?! something), incomplee?te?, maar (een|1) van, only (one|1|part)
        (een|1|eerste|tweede) deel, de helft, (pakket*|bestelling|zending) (is |lijkt )?(kwijt*|zoek*)
        vermist, gestolen, (is|got|been|be) lost, stolen, douane, customs, bezorger (heeft|was|zegt), driver
        heb(ben)?(?! jullie) ... (?<!geen )(pakket*|bestelling)( vandaag| gisteren| net)? (ontvangen|binnen)
        (?<!of )(het|mijn|de) (pakket*|bestelling) is( vandaag| gisteren| net)? (aangekomen|binnen)
        (i|we|i've) (have )?received (the|my|our) (parcel|package|order), in plaats van, instead of
        staat ... stil, stuck, (hasn't|has not|not) (moved|updated|been updated)
        al (dagen|weken|\w+ dagen|een week) ... (stil|hetzelfde), (werkt|klopt) ... niet, niet werkt
        (link|code|tracking*|trace) ... (doet het niet|ongeldig|onbekend|not work*|doesn't work|invalid)
        (hoef|hoeft|hoeven) ... niet meer, laat ... maar zitten, no longer (need|want)
        (don't|do not) (need|want) ... any ?more, (paid|charged) twice, (please|you) hold, vasthouden
        (stuur|send|ship) ... (naar mijn|to my) (werk|kantoor|ouders|work|office|parents)
        (twee keer|dubbel) betaald
    """),
    extras=Cue("""
        (?<!mail)(?<!e-mail)\\w+adres, adres, address, verhuisd, wijzig*, verander*, aanpassen, aan te passen
        toevoegen, er ?bij, bij (doen|bestellen), bijbestellen, (kan|mag) (dat|dit)(?! kloppen), *ruilen
        change, add, exchange, retour*, terug ?(stur|gestuurd|stort|betal)*, return*, de rest, the rest
        buren, buurman, buurvrouw, neighbou?rs?, niet thuis, not (be )?(at )?home
        (andere|latere) (dag|datum), (eerder|later|sneller) ... (bezorg|lever|verstu|verzend)*, spoed*
        expedite, (another|different) (day|date), (deliver|ship|send)* ... (earlier|later|sooner|faster)
        factuur(?! al betaald| is betaald), invoice, achterlaten, pakketpunt, afhaalpunt
        (?<!wanneer )(kan|kun|kunt|kunnen|mag) ... ((bezorgd|geleverd) worden|worden (bezorgd|geleverd))
        (?<!wanneer )(kan|kun|kunt|kunnen|mag) (ik|u|je|jullie) ... (bezorgen|leveren|afhalen|ophalen)
        (?<!when )(can|could|please) (you |it be |i )?(deliver*|leave|collect|pick)
        pas (na|vanaf|op) ... (bezorgen|leveren|versturen), *reparatie, repair, monteur, vervang*, replacement
    """),
)
# To these a delivery date is some answer, and a bare status none.
_PRESSING = Cue("""
    nodig, uiterlijk, op tijd, in time, need (it|them|this), dringend, urgent*, op vakantie, on holiday
    waarom, why, hoe laat, what time, tijdvak, time slot
""")
_SEVERAL = Cue(r"(twee|drie|beide|meerdere|two|three|both|\d) (bestelling*|orders|pakket*|parcels|packages)")
_ANOTHER_ORDER = Cue("(tweede|andere|nog een|second|other|another) (bestelling|order|pakket*|parcel|package)")
_NOT_THEIR_OWN = Cue(r"""
    (haar|(blijft|is|komt|van) zijn|hun|his|her|their|my \w+'s) (bestelling|order|pakket*|parcel|package)
    (bestelling|pakket*) van (mijn|onze) *(moeder|vader|man|vrouw|zoon|dochter|zus|broer)
    (bestelling|pakket*) van (mijn|onze|een) (partner|vriend*|collega|oma|opa|ouders), namens, on behalf
""")
_SAID_TO_BE_DELIVERED = Cue("""
    (staat|stond|zegt|volgens|meldt|melding|geeft|zou) ... (bezorgd|geleverd|afgeleverd)
    (says|said|shows|marked|according|states|claims) ... delivered
""")
_STILL_WAITING = Cue("""
    waar (is|blijft|blijven|zijn|ligt), where, wanneer, when, wacht*, wait*, nog steeds, still, hoe lang
    how long, onderweg, leeg, empty, verwacht*, expect*, komt, coming, mis, miss
""")
_NOT_PAID_FOR = Cue("refunded, voided, expired, pending, terugbetaald, mislukt, failed")
_ASKS_FOR_THE_CODE = Cue("track*, *trace, t&t, volgen, barcode, zendingsnummer")


def answering_orders(
    question: Question, records: Records, settings: Settings, today: date
) -> tuple[list[Order], Fit]:
    asked = whole(question)
    if words := _SAID_TO_BE_DELIVERED.find(asked):
        raise NeedsPerson("delivery_disputed", words)
    fit = _SCOPE.fit(question)
    reader = _Reader(records, settings, today)
    own = without_order_lines(records.rows)
    rows = distinct(meant(question, own, "order") or _likely(own, reader, asked), "order")
    if not 1 <= len(rows) <= _MOST_IN_A_REPLY:
        raise NeedsPerson("which_order")
    orders = [reader.order(row) for row in rows]
    for order in orders:
        _check(order, asked)
    if words := _PRESSING.find(asked):
        if not all(order.expected for order in orders):
            return orders, Fit(doubt="beyond_the_record", words=words).but("partly")
        fit = fit.but("partly", words)
    return orders, fit


def _likely(own: list[Row], reader: "_Reader", asked: str) -> list[Row]:
    """Without a number: the running orders, or else the only one."""
    rows = distinct([row for row in own if reader.is_running(row)], "order")
    if _NOT_THEIR_OWN.find(asked) or (len(rows) < 2 and (_SEVERAL.find(asked) or _ANOTHER_ORDER.find(asked))):
        return []
    return rows or (own if len(own) == 1 else [])


def _check(order: Order, asked: str) -> None:
    if order.status == "delivered" and (words := NEGATION.find(asked) or _STILL_WAITING.find(asked)):
        raise NeedsPerson("delivery_disputed", words)
    if order.status == "shipped" and not (order.tracking or order.link) and _ASKS_FOR_THE_CODE.find(asked):
        raise NeedsPerson("no_tracking_code", order.number)


class _Reader:
    _CLOSED = Cue("""
        geannuleerd, cancell?ed, terugbetaald, refunded, voided, geretourneerd, returned, mislukt, failed
        completed, afgerond, voltooid
    """)

    def __init__(self, records: Records, settings: Settings, today: date) -> None:
        self._records = records
        self._facts = settings.facts
        self._zone = settings.company.time_zone
        self._today = today

    def is_running(self, row: Row) -> bool:
        """Whether a customer who gives no number may mean this order."""
        status = _status(row.cells)
        if self._is_old(row) or self._CLOSED.find(status):
            return False
        return read_status(status, ORDER_STATUSES, self._facts.order_statuses) != "delivered"

    def order(self, row: Row) -> Order:
        cells = row.cells
        with self._records.reading(row):
            number = read_number(cells["order"])
            status = read_status(_status(cells), ORDER_STATUSES, self._facts.order_statuses)
            if status == "ready_for_pickup" and cells["tracking"]:
                raise NeedsPerson("status_needs_person", cells["status"])  # With us, or at a parcel point?
            expected = None if status == "delivered" else self._date(row, "expected")
            if status != "delivered" and ((expected and expected < self._today) or self._is_old(row)):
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
        placed, expected = self._date(row, "placed"), self._date(row, "expected")
        if expected and expected >= self._today:
            return False
        since = placed or expected
        return since is not None and self._today - since > timedelta(days=self._facts.recent_days)

    def _date(self, row: Row, column: str) -> date | None:
        with self._records.reading(row):
            return read_date(row.cells[column], self._records.day_first, self._zone)


def _status(cells: dict[str, str]) -> str:
    """A shop's export may keep what overrules the status in other columns."""
    if as_key(cells["cancelled"]) not in ("", "0", "nee", "no", "false"):
        return "cancelled"
    if _NOT_PAID_FOR.find(cells["payment"].replace("_", " ")):
        return cells["payment"] if as_key(cells["payment"]) != "pending" else "pending payment"
    status = cells["status"].removeprefix("wc-")
    # Without a parcel, a completed order may have been a download, or collected.
    return (
        "shipped" if cells["tracking"] and as_key(status) in ("completed", "afgerond", "voltooid") else status
    )


def _is_link(cell: str) -> bool:
    return bool(re.fullmatch(r"https?://\S+", cell))
