import io
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta

import pytest
import xlsxwriter

from core.question import Turn
from tests.bot.facts.desk import NOW, ORDERS

INTENT = "order_status"
WHERE = "Waar blijft mijn bestelling?"
HEADER = ORDERS.splitlines()[0]


@pytest.fixture(autouse=True)
def _orders(desk):
    desk.save("orders.csv", ORDERS)


def annas(desk, *rows, header=HEADER):
    desk.save("orders.csv", "\n".join([header, *(row.replace(",", ",anna@example.org,", 1) for row in rows)]))


def numbers(desk, text, **question):
    return [order.number for order in desk.gather(INTENT, text, **question).orders]


def test_the_owner_gets_the_status_the_code_and_the_link(desk):
    assert desk.reply(INTENT, "Waar blijft bestelling 1001?", "Anna@Example.org", name="Anna de Vries") == (
        "Beste Anna de Vries,\n\n"
        "Bedankt voor uw bericht.\n\n"
        "Uw bestelling 1001 is verzonden met PostNL. "
        "We verwachten dat het pakket op donderdag 4 maart wordt bezorgd.\n\n"
        "De track & trace-code is 3SABCD1234567. Via deze link kunt u het pakket volgen:\n"
        "https://jouw.postnl.nl/track-and-trace/3SABCD1234567\n\n"
        "Hebt u nog vragen? Laat het gerust weten.\n\n"
        "Met vriendelijke groet,"
    )
    (line,) = desk.gather(INTENT, WHERE).lines
    assert line.startswith("Bestelling 1001; status: verzonden")
    assert line.endswith("(bron: orders.csv)")


@pytest.mark.parametrize(
    "address", ["bram@example.org", "nna@example.org", "anna@example.org.evil.example", ""]
)
def test_someone_elses_number_is_as_unknown_as_one_that_does_not_exist(desk, address):
    real, invented = (desk.handover(INTENT, f"Waar is order {n}?", address) for n in ("1001", "9999"))

    assert (real.reason, real.detail.replace("1001", "9999")) == (invented.reason, invented.detail)


@pytest.mark.parametrize(
    "text",
    [
        "Waar is order #1001?",
        "Status van 1001 graag.",
        "Bestelnr.: 001001, wanneer komt hij?",
        "Bestelling 24 februari geplaatst: 1001, een tafel van 1004 mm. Is die al verstuurd?",
        "Waar is 3SABCD1234567?",
        "Waar is 1001 van 3 mei 2027 voor € 1004,95. Kerkstraat 120, 1004 AB Utrecht, 06-12345678.",
    ],
)
def test_a_number_is_found_however_it_is_written(desk, text):
    annas(desk, "1001,shipped,PostNL,3SABCD1234567,", "1004,processing,,,")
    assert numbers(desk, text) == ["1001"]


def test_a_number_may_lack_its_prefix_or_stand_earlier_in_the_conversation(desk):
    annas(desk, "ORD-1001,shipped,,,", "ORD-1004,processing,,,")

    assert numbers(desk, "Waar is bestelling 1004?") == ["ORD-1004"]
    assert numbers(desk, WHERE, subject="Re: ord-1001") == ["ORD-1001"]
    assert numbers(desk, WHERE, earlier=(Turn("Over order 1004", ours=False),)) == ["ORD-1004"]


@pytest.mark.parametrize(
    "text", ["Waar zijn 1001 en 1002?", "Waar is 55512?", "Waar is order 7?", "Waar is X-1001?"]
)
def test_an_unknown_number_is_not_answered_with_another_order(desk, text):
    assert desk.handover(INTENT, text).reason == "number_not_theirs"


def test_without_a_number_the_running_orders_are_meant(desk):
    assert desk.handover(INTENT, WHERE, "chloe@example.org").reason == "delivery_disputed"

    annas(desk, "1,delivered,,,", "2,geannuleerd,,,", "3,verzonden,,,", "4,in behandeling,,,")
    assert numbers(desk, WHERE) == ["3", "4"]

    annas(desk, *(f"{number},shipped,,," for number in range(1, 5)))
    assert desk.handover(INTENT, WHERE).reason == "which_order"


def test_an_order_without_a_number_gets_no_reply(desk):
    annas(desk, "n/a,shipped,,,")
    assert desk.handover(INTENT, WHERE).reason == "unreadable_record"


def test_an_order_shipped_long_ago_is_not_on_its_way(desk):
    annas(
        desk, "1001,shipped,2026-11-01", "1004,processing,2027-02-28", header="order,email,status,besteldatum"
    )

    assert numbers(desk, WHERE) == ["1004"]
    assert desk.handover(INTENT, "Waar is order 1001?").reason == "delivery_overdue"


def test_a_delivery_date_holds_until_the_companys_midnight(desk):
    last_minute = NOW.replace(day=4, hour=22, minute=59)
    assert desk.gather(INTENT, WHERE, now=last_minute).digest == desk.gather(INTENT, WHERE).digest

    annas(desk, "1001,shipped,,,2027-02-28")
    assert desk.handover(INTENT, WHERE).reason == "delivery_overdue"


@pytest.mark.parametrize(
    "text",
    [
        "Ik heb 1003 niet ontvangen.",
        "Waar blijft 1003?",
        "Order 1003 hasn’t arrived.",
        "When will 1003 come?",
    ],
)
def test_delivered_is_not_said_to_someone_who_is_waiting(desk, text):
    assert desk.handover(INTENT, text, "chloe@example.org").reason == "delivery_disputed"
    assert "is volgens onze gegevens bezorgd" in desk.reply(
        INTENT, "Wat is de status van 1003?", "chloe@example.org"
    )


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Volgens PostNL is het gisteren bezorgd, maar ik heb niks.", "delivery_disputed"),
        ("Kan bestelling 1001 naar een ander adres?", "beyond_the_record"),
        ("Er ontbreekt een kussen in mijn pakket.", "beyond_the_record"),
        ("De track & trace link werkt niet.", "beyond_the_record"),
        ("Wanneer komt het? Zit er een handleiding bij?", "beyond_the_record"),
        ("Kan mijn bestelling ook op zaterdag bezorgd worden?", "beyond_the_record"),
        ("Welke kleur zit er in mijn bestelling?", "beyond_the_record"),
        ("Ik heb mijn pakket ontvangen, maar het is de blauwe.", "beyond_the_record"),
        ("Ik plaatste gisteren een tweede bestelling, waar blijft die?", "which_order"),
        ("Ik wil er een kussen bij doen, kan dat voordat het verzonden wordt?", "beyond_the_record"),
        ("Could you deliver it a day later?", "beyond_the_record"),
        pytest.param("waar " * 3000, "question_too_long", id="long"),
    ],
)
def test_what_the_record_cannot_answer_goes_to_a_person(desk, text, reason):
    assert desk.handover(INTENT, text).reason == reason


@pytest.mark.parametrize(
    ("rows", "reason", "detail"),
    [
        (["1001,bij de drukker,,,"], "status_needs_person", "bij de drukker"),
        (["1001,cancelled,,,"], "status_needs_person", "cancelled"),
        (["1001,shipped,DPD,,"], "no_tracking_code", "1001"),
        (["1001,shipped,,A1,", "1001,shipped,,B2,"], "records_disagree", "1001"),
        (
            ["1001,shipped,DPD,5.11293E+12,"],
            "unreadable_record",
            "rij 2: Excel heeft een lange code afgerond",
        ),
        (["1001,shipped,DPD,A1,03/04/2027"], "unreadable_record", "de dag of de maand voorop"),
        (["1001.0,shipped,<b>DPD</b>,A1,"], "unreadable_record", "geen naam van een vervoerder"),
        (["1001,shipped,DPD,A1,binnenkort"], "unreadable_record", "‘binnenkort’ is geen datum"),
        (['1001,"shipped,DPD,A1,'], "unreadable_record", "verschoven"),
    ],
)
def test_a_doubtful_row_names_its_cause_and_costs_only_its_own_draft(desk, rows, reason, detail):
    annas(desk, *rows)
    desk.save(
        "orders.csv", (desk.folder / "orders.csv").read_text() + "\n1002,bram@example.org,processing,,,"
    )

    handover = desk.handover(INTENT, "Wat is de tracking van order 1001?")
    assert handover.reason == reason
    assert detail in handover.detail
    assert numbers(desk, WHERE, address="bram@example.org") == ["1002"]


@pytest.mark.parametrize(
    "expected", ["4-3-2027", "04/03/2027", "04-03-27", "4-mrt-27", "donderdag 4 maart 2027"]
)
def test_dutch_excel_gives_the_same_draft(desk, expected):
    plain = desk.reply(INTENT, WHERE)
    saved = (
        "Bestellingen – maart;;;;;\r\n;;;;;\r\n"
        "BESTELNUMMER;E-mailadres;Status;Vervoerder;Track & Trace;Verwachte levering\r\n\r\n"
        f"1001;ANNA@example.org ;Verzonden;postnl;3SABCD1234567;{expected}\r\n"
    )
    desk.save("orders.csv", saved.encode("cp1252"))

    assert desk.reply(INTENT, WHERE) == plain


def test_rows_caught_between_two_stray_quotes_reach_no_reply(desk):
    rows = ['1,anna@example.org,shipped,"DHL,A1,', '2,bram@example.org,shipped,DPD",B2,']
    desk.save("orders.csv", "\n".join([HEADER, *rows]))

    assert desk.handover(INTENT, WHERE).reason == "unreadable_record"
    assert desk.handover(INTENT, WHERE, "bram@example.org").reason == "unreadable_record"


def test_a_newer_workbook_takes_over_and_gives_the_same_draft(desk):
    plain = desk.reply(INTENT, WHERE)
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"default_date_format": "dd-mm-yyyy"}) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, HEADER.split(","))
        sheet.write_row(
            1, 0, [1001, "anna@example.org", "shipped", "PostNL", "3SABCD1234567", date(2027, 3, 4)]
        )
    desk.save("orders.xlsx", file.getvalue(), at=NOW + timedelta(minutes=1))

    assert desk.reply(INTENT, WHERE) == plain
    assert "orders.xlsx" in desk.gather(INTENT, WHERE).lines[0]


def test_a_company_names_its_own_columns_statuses_and_links(desk):
    desk.save(
        "export.csv",
        "Ref,Wie,Fase,carrier,tracking,expected\n7,anna@example.org,de deur uit,GLS,Z 9,03/04/2027",
    )
    orders = {
        "path": "export.csv",
        "day_first": False,
        "columns": {"order": "Ref", "email": "Wie", "status": "Fase"},
    }
    links = {"gls": "https://gls.example/{code}"}
    desk.configure(
        facts={"orders": orders, "order_statuses": {"De deur uit": "shipped"}, "tracking_links": links}
    )

    (order,) = desk.gather(INTENT, WHERE).orders
    assert (order.status, order.link, order.expected) == (
        "shipped",
        "https://gls.example/Z9",
        date(2027, 3, 4),
    )


@pytest.mark.parametrize(
    ("carrier", "link"),
    [
        ("Post NL", "https://jouw.postnl.nl/track-and-trace/X1-NL-1234AB"),
        ("DHL Parcel", "https://my.dhlecommerce.nl/home/tracktrace/X1/1234AB"),
        ("dpd", "https://www.dpdgroup.com/nl/mydpd/my-parcels/search?parcelNumber=X1"),
        ("Fietskoerier", ""),
        ("", ""),
    ],
)
def test_known_carriers_get_a_link(desk, carrier, link):
    annas(desk, f"1,shipped,{carrier},X1,,1234 ab", header=f"{HEADER},postcode")
    assert desk.gather(INTENT, WHERE).orders[0].link == link


def test_the_digest_follows_this_customers_facts_and_nothing_else(desk):
    before = desk.gather(INTENT, WHERE).digest
    desk.save("orders.csv", ORDERS.replace("\n", "\n9,dirk@example.org,shipped,,,\n", 1))
    assert desk.gather(INTENT, WHERE).digest == before

    desk.save("orders.csv", ORDERS.replace("1234567", "7654321"))
    with ThreadPoolExecutor(4) as pool:
        digests = set(pool.map(lambda _: desk.gather(INTENT, WHERE).digest, range(8)))
    assert len(digests - {before}) == len(digests) == 1


def test_a_file_over_a_day_old_supports_a_draft_but_is_not_fresh(desk):
    assert desk.gather(INTENT, WHERE, now=NOW + timedelta(hours=24)).fresh
    assert not desk.gather(INTENT, WHERE, now=NOW + timedelta(hours=24, seconds=1)).fresh


def test_a_file_that_breaks_or_vanishes_is_not_answered_from_memory(desk):
    desk.gather(INTENT, WHERE)
    desk.save("orders.csv", "order,status\n1001,shipped")
    assert "de kolom ‘email’ ontbreekt" in desk.handover(INTENT, WHERE).detail

    (desk.folder / "orders.csv").unlink()
    assert desk.handover(INTENT, WHERE).detail == "orders.csv: het bestand is er niet"


@pytest.mark.parametrize(
    "text",
    [
        "Het bedrag is al afgeschreven, maar ik heb nog geen bevestiging. Is het al onderweg?",
        "Ik ben de mail met de track en trace kwijt. Kunnen jullie die nog een keer sturen?",
        "Ik bestelde de Luna 300. Kunt u aangeven wanneer ik die kan verwachten?",
        "Hallo! Alles goed? Ik was benieuwd of mijn pakketje al op de post is.",
        "Ik heb nog geen pakket ontvangen.",
        "Hebben jullie mijn bestelling ontvangen?",
        "No tracking number yet. Am I missing something?",
    ],
)
def test_background_and_small_talk_cost_no_draft(desk, text):
    assert "3SABCD1234567" in desk.reply(INTENT, text)
    assert desk.gather(INTENT, text).fresh


@pytest.mark.parametrize(
    ("text", "words"),
    [("Waar blijft het? Ik heb het vrijdag nodig.", "nodig"), ("We zijn verhuisd. Waar is het?", "verhuisd")],
)
def test_what_the_draft_passes_over_is_on_the_card_and_stops_a_send(desk, text, words):
    facts = desk.gather(INTENT, text)

    assert "donderdag 4 maart" in desk.reply(INTENT, text)
    assert f"‘{words}’" in facts.lines[0]
    assert not facts.fresh


def test_a_deadline_is_not_answered_without_a_delivery_date(desk):
    text = "Waar blijft het? Ik heb het vrijdag nodig."
    assert desk.handover(INTENT, text, "bram@example.org").reason == "beyond_the_record"


def test_a_delivered_order_keeps_its_code(desk):
    assert "JVGL0612345" in desk.reply(INTENT, "Wat is de status van mijn bestelling?", "chloe@example.org")


def test_last_years_order_does_not_stand_in_the_way_of_this_one(desk):
    annas(desk, "900,shipped,,,2026-11-03", "950,Afgerond,,,", "1001,shipped,,,2027-03-04")
    assert numbers(desk, WHERE) == ["1001"]


def test_shopifys_export_is_read_with_its_order_lines_refunds_and_cancellations(desk):
    header = "Name,Email,Financial Status,Fulfillment Status,Cancelled at,Created at"
    placed = "2027-02-26 14:03:11 +0100"
    rows = [f"#1001,paid,fulfilled,,{placed}", f"#1001,,,,{placed}", f"#1002,refunded,unfulfilled,,{placed}"]
    annas(desk, *rows, f"#1003,paid,unfulfilled,{placed},{placed}", header=header)

    assert numbers(desk, WHERE) == ["#1001"]
    assert desk.handover(INTENT, "Waar is 1002?").detail == "refunded"
    assert desk.handover(INTENT, "Waar is 1003?").detail == "cancelled"


def test_a_customers_name_is_not_taken_for_a_number(desk):
    annas(desk, "Anna de Vries,shipped", header="Name,Email,Status")
    assert desk.handover(INTENT, WHERE).reason == "unreadable_record"


@pytest.mark.parametrize("status", ["wc-completed", "Afgerond"])
def test_woocommerces_completed_means_shipped_only_with_a_parcel(desk, status):
    annas(desk, f"1,{status},PostNL,3SA1,", f"2,{status},,,")

    assert "is verzonden met PostNL" in desk.reply(INTENT, "Waar is order 1?")
    assert desk.handover(INTENT, "Waar is order 2?").reason == "status_needs_person"


def test_a_file_that_is_being_written_is_read_when_it_is_whole(desk):
    whole = "order,email,status,tracking\n1001,anna@example.org,shipped,3SABCD1234567\n"
    with (desk.folder / "orders.csv").open("w") as file, ThreadPoolExecutor(1) as pool:
        print(whole[:-5], end="", file=file, flush=True)
        facts = pool.submit(desk.gather, INTENT, WHERE)
        time.sleep(0.3)
        print(whole[-5:], end="", file=file, flush=True)

    assert facts.result().orders[0].tracking == "3SABCD1234567"


def test_an_export_that_broke_off_gives_no_half_code(desk):
    desk.save("orders.csv", ORDERS[: ORDERS.index("4567")])
    assert "afgebroken" in desk.handover(INTENT, WHERE).detail
