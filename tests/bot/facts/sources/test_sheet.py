from datetime import date

import pytest

from sandbox.sources.sheets import FakeSheets
from tests.bot.facts.desk import ANNA, INVOICES, google_secrets

ASK = ("invoice_question", "Wat staat er nog open?")


@pytest.fixture
def sheets(google):
    with FakeSheets(google.api.tokens, reads_a_minute=2) as fake:
        header = ["Factuur", "E-mail", "Bedrag", "Status", "Vervaldatum"]
        rows = [
            ["F2027-001", ANNA, 1234.5, "open", date(2027, 3, 10)],
            ["F2", "bram@example.org", 5, "open", ""],
        ]
        fake.spreadsheets["abc"] = {"Uitleg": [], "Facturen 2027": [["Debiteuren"], [], header, *rows]}
        yield fake


@pytest.fixture
def connect(desk, google, sheets):
    def connect(scope="spreadsheets.readonly", **changes):
        source = {"source": "sheet", "spreadsheet": "abc", "range": "Facturen 2027", "root_url": sheets.url}
        desk.configure(google_secrets(google, scope), facts={"invoices": source | changes})

    return connect


def test_a_sheet_gives_the_same_draft_as_a_file(desk, connect):
    desk.save("invoices.csv", INVOICES)
    from_file = desk.reply(*ASK)
    connect()

    assert desk.reply(*ASK) == from_file
    assert desk.gather(*ASK, "bram@example.org").invoices[0].due is None


def test_a_burst_of_mail_shares_one_read(desk, connect, sheets):
    connect()
    assert all(desk.gather(*ASK).fresh for _ in range(5))
    assert len(sheets.requests) == 1


def test_a_change_is_picked_up_and_a_spent_quota_is_not_answered_from_memory(desk, connect, sheets):
    connect(cache_seconds=0)
    desk.gather(*ASK)
    sheets.spreadsheets["abc"]["Facturen 2027"][3][3] = "betaald"

    assert desk.gather(*ASK).invoices[0].status == "paid"
    assert "te veel verzoeken" in desk.handover(*ASK).detail


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"scope": "gmail.readonly"}, "geweigerd (403)"),
        ({"spreadsheet": "gone"}, "HTTP 404"),
        ({"range": "Blad9"}, "HTTP 400"),
        ({"range": "Uitleg"}, "de kolom ‘invoice’ ontbreekt"),
    ],
)
def test_a_wrong_set_up_names_its_cause(desk, connect, changes, cause):
    connect(**changes)
    assert cause in desk.handover(*ASK).detail
