import pytest

from core.question import Turn
from tests.bot.facts.desk import NOW, ORDERS
from tests.bot.facts.orders import HEADER, INTENT, WHERE, annas, numbers


@pytest.fixture(autouse=True)
def _orders(desk):
    desk.save("orders.csv", ORDERS)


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
    "text",
    [
        "Waar zijn 1001 en 1002?",
        "Waar is 55512?",
        "Waar is order 7?",
        "Waar is order 000?",
        "Waar is X-1001?",
    ],
)
def test_an_unknown_number_is_not_answered_with_another_order(desk, text):
    annas(desk, "1001,shipped,,,")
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
        "Wat is de status van 1003? Ik mis het pakket.",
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
        ("Waar blijft de bestelling van mijn moeder?", "which_order"),
        ("Mijn man heeft iets besteld, waar blijft zijn bestelling?", "which_order"),
        ("Where is my wife's order?", "which_order"),
        ("Ik hoef het niet meer. Is het al verzonden?", "beyond_the_record"),
        ("Is het al verzonden? Zo niet, laat dan maar zitten.", "beyond_the_record"),
        ("Has it shipped? If not, please hold it.", "beyond_the_record"),
        ("Is het al verzonden? Stuur het anders naar mijn werk.", "beyond_the_record"),
        ("Wanneer komt het? Graag pas na 10 maart bezorgen.", "beyond_the_record"),
        ("Ik heb twee keer betaald, wat is de status van 1001?", "beyond_the_record"),
        ("Wat is de status van mijn reparatie?", "beyond_the_record"),
        ("Could you deliver it a day later?", "beyond_the_record"),
        pytest.param("waar " * 3000, "question_too_long", id="long"),
    ],
)
def test_what_the_record_cannot_answer_goes_to_a_person(desk, text, reason):
    assert desk.handover(INTENT, text).reason == reason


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
