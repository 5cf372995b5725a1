import pytest

from bot.drafting import Drafter
from tests.bot.facts.desk import ORDERS

FILE = "templates/order_status.nl.jinja"
OWN = "{% for o in orders %}\nHoera, {{ o.number }} is bij {{ form('u', 'jou') }} én op tijd!\n{% endfor %}"


def authors(desk):
    drafter = Drafter(desk.settings, desk.folder)
    return {intent: drafter.author(intent) for intent in desk.settings.intents}


def test_a_company_overrides_one_intent_in_one_language(desk):
    desk.save("orders.csv", ORDERS)
    desk.save(FILE, OWN.encode("cp1252"))

    assert "\n\nHoera, 1001 is bij u én op tijd!\n\n" in desk.reply("order_status", "Waar blijft het?")
    assert "has been shipped" in desk.reply("order_status", "Where is my order?")


def test_evidence_belongs_to_an_intents_own_words(desk):
    shipped = authors(desk)
    desk.save(FILE, OWN)
    own = authors(desk)
    assert [intent for intent in own if own[intent] != shipped[intent]] == ["order_status"]

    desk.save(FILE, OWN.replace("\n", "\r\n").encode("utf-8-sig"))
    assert authors(desk) == own


def test_a_new_intent_takes_the_template_of_its_route(desk):
    intent = {"route": "invoices", "description": "Dues", "label_nl": "Contributie", "label_en": "Dues"}
    desk.configure(intents={"contributie": intent})

    assert "Factuur ‹nummer› van ‹bedrag›" in Drafter(desk.settings, desk.folder).template_text(
        "contributie", "nl"
    )


@pytest.mark.parametrize(
    ("name", "source", "cause"),
    [
        (FILE, "Hoi\n{% if orders %}", "line 2"),
        (FILE, "{{ bestelling }}", "uses `bestelling`; there are only: orders"),
        (
            FILE,
            "{% for o in orders if o.status == 'delivered' %}{{ o.datum }}{% else %}-{% endfor %}",
            "datum",
        ),
        (FILE, "{{ orders | hoofdletters }}", "hoofdletters"),
        (FILE, "{{ form.__globals__ }}", "unsafe"),
        (FILE, "{% include 'proeftijd.toml' %}", "no loader"),
        (FILE, " \n", "no text"),
        ("templates/orderstatus.nl.jinja", OWN, "belongs to no intent"),
        (f"{FILE}.txt", OWN, "belongs to no intent"),
    ],
)
def test_a_broken_template_stops_the_start_and_says_why(desk, name, source, cause):
    desk.save(name, source)
    with pytest.raises(ValueError, match=cause) as raised:
        Drafter(desk.settings, desk.folder)
    assert name.removeprefix("templates/") in str(raised.value)
