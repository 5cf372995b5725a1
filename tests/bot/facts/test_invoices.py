import pytest

from tests.bot.facts.desk import INVOICES, NOW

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
        "Ik heb nog niet betaald. Wanneer vervalt het?",
        "Ik weet niet hoeveel ik moet betalen.",
        "Tot wanneer kan ik factuur F2027-001 betalen?",
        "Ik ben de factuur kwijt. Hoeveel was het ook alweer?",
        "Voor de btw-aangifte: welke facturen staan er nog open?",
    ],
)
def test_the_owner_gets_the_amount_the_due_date_and_the_status(desk, text):
    assert (
        "Factuur F2027-001 van € 1.234,50 staat volgens onze administratie nog open. "
        "De vervaldatum is 10 maart 2027."
    ) in desk.reply(INTENT, text)
    assert desk.gather(INTENT, text).fresh


def test_a_paid_invoice_is_confirmed_in_the_customers_language(desk):
    reply = desk.reply(INTENT, "I paid last week. Did you receive my payment?", "bram@example.org")
    assert "Invoice F2027-002 for €80.00 has been paid" in reply


@pytest.mark.parametrize("text", ["I haven't paid yet. When is it due?", "We have not paid, how much is it?"])
def test_someone_who_has_not_paid_is_not_told_that_their_payment_is_on_its_way(desk, text):
    assert "your payment" not in desk.reply(INTENT, text)


def test_a_stranger_gets_none_of_it(desk):
    assert (
        desk.handover(INTENT, "Status van factuur F2027-001?", "bram@example.org").reason
        == "number_not_theirs"
    )
    assert desk.handover(INTENT, "Status van factuur F2027-001?", "eve@example.org").reason == "no_record"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Could I get a breakdown of the amount?", "beyond_the_record"),
        ("Hoeveel btw zit er in het bedrag?", "beyond_the_record"),
        ("Hoe kan ik het bedrag betalen?", "beyond_the_record"),
        ("Er staan drie lampen op, maar ik heb er twee besteld. Wat is het bedrag?", "beyond_the_record"),
        ("Het bedrag klopt volgens mij niet.", "beyond_the_record"),
        ("Ik heb een vraag over mijn factuur.", "beyond_the_record"),
        ("Mag ik het bedrag volgende maand betalen?", "beyond_the_record"),
        ("Ik heb een aanbetaling gedaan, hoeveel moet ik nog betalen?", "beyond_the_record"),
        ("Ik heb de helft betaald, hoeveel staat er nog open?", "beyond_the_record"),
        ("Wat is de status? Ik heb het bedrag laten storneren.", "beyond_the_record"),
        ("Wanneer betalen jullie onze factuur?", "beyond_the_record"),
        ("When will you pay our invoice?", "beyond_the_record"),
        ("Hoeveel heb ik vorig jaar in totaal betaald?", "beyond_the_record"),
        ("Hoeveel is de factuur? Ik dacht 999,00.", "amount_differs"),
        ("Ik kreeg een herinnering, maar ik heb al betaald.", "payment_disputed"),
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


@pytest.mark.parametrize(
    ("text", "said", "note"),
    [
        ("Mag ik een kopie van de factuur?", "In de bijlage vindt u een kopie", "voeg de factuur zelf"),
        ("Ik heb de factuur betaald, is dat ontvangen?", "We zien uw betaling dus nog niet", "bij de bank"),
        ("Could you resend F2027-001?", "a copy of the invoice attached", "voeg de factuur zelf"),
        ("Ik heb gisteren betaald. Is het binnen?", "We zien uw betaling dus nog niet", "bij de bank"),
        ("Ik betaalde gisteren, is het binnen?", "We zien uw betaling dus nog niet", "bij de bank"),
        ("We sent the money. What is the status?", "We do not see your payment", "bij de bank"),
        ("Wat is het bedrag van de factuur van januari?", "€ 1.234,50", "noemt geen nummer"),
        ("Wanneer vervalt de factuur voor bestelling 88123?", "10 maart 2027", "noemt geen nummer"),
    ],
)
def test_a_draft_that_needs_a_hand_says_so_and_is_never_sent(desk, text, said, note):
    facts = desk.gather(INTENT, text)

    assert said in desk.reply(INTENT, text)
    assert note in facts.lines[0]
    assert not facts.fresh


def test_which_of_several_invoices_to_copy_is_not_guessed(desk):
    desk.save("invoices.csv", INVOICES.replace("bram", "anna"))
    assert desk.handover(INTENT, "Mag ik een kopie van de factuur?").reason == "which_invoice"


def test_a_due_date_that_has_passed_is_in_the_past_tense(desk):
    desk.save("invoices.csv", INVOICES.replace("2027-03-10", f"{NOW.year}-02-28"))
    assert "De vervaldatum was 28 februari" in desk.reply(INTENT, "Wat staat er nog open?")
