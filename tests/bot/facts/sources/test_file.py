import io
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta

import pytest
import xlsxwriter

from tests.bot.facts.desk import NOW, ORDERS
from tests.bot.facts.orders import HEADER, INTENT, WHERE, annas, numbers


@pytest.fixture(autouse=True)
def _orders(desk):
    desk.save("orders.csv", ORDERS)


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


def test_the_name_of_the_file_may_have_capitals(desk):
    (desk.folder / "orders.csv").rename(desk.folder / "Orders.CSV")
    assert numbers(desk, "Waar blijft bestelling 1001?") == ["1001"]
