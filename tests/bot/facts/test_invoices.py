import pytest

from tests.bot.facts.desk import INVOICES

INTENT = "invoice_question"


@pytest.fixture(autouse=True)
def _invoices(desk):
    desk.save("invoices.csv", INVOICES)


@pytest.mark.parametrize(
    "text",
    [
        "Wanneer vervalt factuur F2027-001?",
        "Hoeveel moet ik nog betalen?",
        "Heb ik factuur 2027-001 al betaald?",
        "Ik wil graag weten of ik de factuur van € 1.234,50 al heb betaald.",
        "Wanneer moet de factuur betaald zijn?",
    ],
)
def test_the_owner_gets_the_amount_the_due_date_and_the_status(desk, text):
    assert (
        "Factuur F2027-001 van € 1.234,50 staat volgens onze administratie nog open. "
        "De vervaldatum is 10 maart 2027."
    ) in desk.reply(INTENT, text)


def test_a_paid_invoice_is_confirmed_in_the_customers_language(desk):
    reply = desk.reply(INTENT, "I paid last week. Did you receive my payment?", "bram@example.org")
    assert "Invoice F2027-002 for €80.00 has been paid" in reply


def test_a_stranger_gets_none_of_it(desk):
    assert (
        desk.handover(INTENT, "Status van factuur F2027-001?", "bram@example.org").reason
        == "number_not_theirs"
    )
    assert desk.handover(INTENT, "Status van factuur F2027-001?", "eve@example.org").reason == "no_record"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Mag ik een kopie van de factuur?", "beyond_the_record"),
        ("Kunt u de openstaande factuur even mailen?", "beyond_the_record"),
        ("Could I get a breakdown of the amount?", "beyond_the_record"),
        ("Hoeveel btw zit er in het bedrag?", "beyond_the_record"),
        ("Hoe kan ik het bedrag betalen?", "beyond_the_record"),
        ("Het bedrag klopt volgens mij niet.", "beyond_the_record"),
        ("Ik heb een vraag over mijn factuur.", "beyond_the_record"),
        ("Ik heb vorige week al betaald. Wat is de status?", "payment_disputed"),
        ("Mag ik het bedrag volgende maand betalen?", "beyond_the_record"),
        ("Wat is het bedrag van de factuur van januari?", "which_invoice"),
        ("De factuur is gisteren betaald. Wat is de status?", "payment_disputed"),
        ("Is mijn betaling goed ontvangen?", "payment_disputed"),
        ("Wanneer vervalt de factuur? Het gaat om 99 euro.", "amount_differs"),
    ],
)
def test_what_the_record_cannot_answer_goes_to_a_person(desk, text, reason):
    assert desk.handover(INTENT, text).reason == reason


@pytest.mark.parametrize("amount", ["1234,5", "1.234,50", "€ 1.234,50", "1\xa0234,50 EUR"])
def test_dutch_excel_gives_the_same_draft(desk, amount):
    plain = desk.reply(INTENT, "Wat staat er nog open?")
    saved = (
        "Debiteuren\r\n\r\nFactuurnummer;E-mail;Bedrag;Vervaldatum;Status\r\n"
        f"F2027-001;anna@example.org;{amount};10-3-2027;Openstaand\r\n"
    )
    desk.save("invoices.csv", saved.encode("cp1252"))

    assert desk.reply(INTENT, "Wat staat er nog open?") == plain


def test_an_unquoted_decimal_comma_is_not_read_as_whole_euros(desk):
    desk.save("invoices.csv", "invoice,email,status,amount\nF1,anna@example.org,open,12,50")
    assert "rij 2" in desk.handover(INTENT, "Wat staat er nog open?").detail
