from dataclasses import replace
from datetime import date
from decimal import Decimal
from itertools import product
from typing import get_args

import pytest

from bot.agent_client import AgentClient
from bot.drafting import Drafter
from bot.facts import Invoice, Order, Passage
from bot.facts.language import language_of
from bot.facts.statements import Statements
from bot.facts.values import Caveat, Fit
from core.question import Question, Turn
from core.settings.facts import InvoiceStatus, OrderStatus
from core.values import ungrounded
from gateway.payment import has_payment_language
from sandbox.model import Answer, FakeModel
from tests.agent.running import TOKEN, running_agent
from tests.bot.facts.desk import NOW, ORDERS

INTENT = "order_status"
ASK = (INTENT, "Waar blijft mijn bestelling?")


@pytest.fixture(autouse=True)
def _orders(desk):
    desk.save("orders.csv", ORDERS)


@pytest.fixture
def model():
    with FakeModel() as fake:
        yield fake


@pytest.fixture
def agent(model):
    with running_agent(model) as url:
        yield AgentClient(url, TOKEN, 10)


def every_kind_of_fact(settings):
    say, day = Statements(settings), date(2027, 3, 4)
    for status, code, link, expected in product(
        get_args(OrderStatus),
        ("", "3SAB1"),
        ("", "https://jouw.postnl.nl/track-and-trace/3SAB1"),
        (None, day),
    ):
        order = Order(number="1001", status=status, tracking=code, link=link, expected=expected)
        yield INTENT, say.of_orders([order, replace(order, carrier="DHL")], "file", True)
    for status, due in product(get_args(InvoiceStatus), (None, day)):
        invoice = Invoice(number="F-7", status=status, amount=Decimal("1234.50"), due=due)
        yield "invoice_question", say.of_invoices([invoice], "file", True)
    for caveat in get_args(Caveat):
        yield "invoice_question", say.qualified(say.of_invoices([invoice], "file", True), Fit(caveat=caveat))
        yield "meeting_request", say.qualified(say.of_slots([NOW, NOW], "calendar"), Fit(caveat=caveat))
    yield "meeting_request", say.of_slots([NOW], "calendar")
    yield "general_info", say.of_passages([Passage(source="file", heading="", text="9:00 - 17:00")])


@pytest.mark.parametrize("formal", [True, False])
@pytest.mark.parametrize(("language", "text"), [("nl", "Hoe zit het?"), ("en", "Can you help?")])
def test_every_shipped_reply_passes_the_gateway_in_the_right_language_and_form(desk, formal, language, text):
    desk.configure(wording={"formal": formal})
    drafter = Drafter(desk.settings, desk.folder)
    for intent, facts in every_kind_of_fact(desk.settings):
        wording = drafter.draft(intent, Question(text=text, name="Anna Smit"), facts)

        assert language_of(wording.text) == wording.language == language
        assert not {"je", "jou", "jouw"} & set(wording.text.lower().split()) or not formal
        assert not {"u", "uw"} & set(wording.text.lower().split()) or formal
        assert not has_payment_language(wording.text)
        assert ungrounded(wording.text, "\n".join(facts.statements), "") == []


@pytest.mark.parametrize(
    ("mail", "language"),
    [
        ({"text": "Hoi, track & trace code graag"}, "nl"),
        ({"text": "Any update on 1001?"}, "en"),
        ({"text": "1001?", "subject": "My parcel"}, "en"),
        ({"text": "Status order 1001?"}, "nl"),
    ],
)
def test_the_language_is_the_customers_or_else_the_companys(desk, mail, language):
    assert desk.wording(INTENT, **mail).language == language


@pytest.mark.parametrize("text", ["Wo ist meine Bestellung?", "Où est ma commande ?", "Где мой заказ?"])
def test_another_language_goes_to_a_person(desk, text):
    assert desk.handover(INTENT, text).reason == "other_language"


@pytest.mark.parametrize(
    ("name", "formal", "informal"),
    [
        ("Zoë van 't Hof", "Beste Zoë van 't Hof,", "Hoi Zoë,"),
        ("Mevrouw Jansen", "Beste Mevrouw Jansen,", "Hoi Mevrouw Jansen,"),
        ("J.P. de Boer-Smit", "Beste J.P. de Boer-Smit,", "Hoi J.P. de Boer-Smit,"),
        *(
            (name, "Goedendag,", "Hoi,")
            for name in (
                "",
                "anna@example.org",
                "Bakkerij Jansen",
                "Bel 0612345678",
                "Evil.Com",
                "Vries, Anna",
                "{{ x }}",
            )
        ),
    ],
)
def test_only_a_name_gets_into_the_greeting(desk, name, formal, informal):
    assert desk.reply(*ASK, name=name).startswith(f"{formal}\n")
    desk.configure(wording={"formal": False})
    assert desk.reply(*ASK, name=name).startswith(f"{informal}\n")


@pytest.mark.parametrize(
    ("signature", "ending"),
    [
        ("", "Met vriendelijke groet,\nDe Lampenwinkel"),
        ("Els Bakker\n030 123 4567", "\n\nMet vriendelijke groet,"),
        ("-- \nHartelijke groeten,\nEls", "gerust weten."),
    ],
)
def test_a_reply_has_one_closing(desk, signature, ending):
    desk.configure(company={"name": "De Lampenwinkel"})
    assert desk.reply(*ASK, signature=signature).endswith(ending)


def test_the_same_answer_is_not_given_twice(desk):
    earlier = (Turn(desk.reply(*ASK).replace(". ", ".\n"), ours=True),)
    assert desk.handover(*ASK, earlier=earlier).reason == "already_answered"


def test_the_agent_words_the_body_in_one_call_and_adds_nothing_to_the_grounds(desk, model, agent):
    model.default = Answer(body="Beste Anna,\n\nUw pakket komt op 9 mei.\n\nMet vriendelijke groet,\nDe bot")
    wording = desk.wording(INTENT, "Waar blijft het? Ik betaalde € 77,00.", name="Anna Smit", agent=agent)

    assert wording.text == "Beste Anna Smit,\n\nUw pakket komt op 9 mei.\n\nMet vriendelijke groet,"
    assert not any(words in wording.grounds for words in ("9 mei", "77,00", "Anna"))
    assert len(model.requests) == 1
    assert "3SABCD1234567" in str(model.requests[0].arguments)
    assert wording.tokens > 0
    assert wording.author == Drafter(desk.settings, desk.folder, agent).author(INTENT)
    assert wording.author != Drafter(desk.settings, desk.folder).author(INTENT)


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (Answer(answerable=False), "facts_do_not_answer"),
        (Answer(body="Your order is on its way to you."), "draft_in_wrong_language"),
        (Answer(body="Je pakket is onderweg."), "draft_in_wrong_form"),
        (Answer(body="Het komt eraan. " * 200), "draft_too_long"),
    ],
)
def test_what_the_agent_writes_is_checked(desk, model, agent, answer, reason):
    model.default = answer
    assert desk.handover(*ASK, agent=agent).reason == reason


@pytest.mark.parametrize(
    ("mail", "reason"),
    [
        ((INTENT, "Zit mijn lamp al in een bus?"), "beyond_the_record"),
        (("general_info", "Geldt de garantie ook voor een flikkerend snoer?"), "no_knowledge"),
    ],
)
def test_where_words_leave_doubt_only_a_model_may_answer(desk, model, agent, mail, reason):
    desk.save("knowledge/faq.md", "# Garantie\nOp alles zit 2 jaar garantie.")
    assert desk.handover(*mail).reason == reason

    model.default = Answer(body="Dat is het geval.")
    assert "Dat is het geval." in desk.reply(*mail, agent=agent)

    model.default = Answer(answerable=False)
    assert desk.handover(*mail, agent=agent).reason == reason


@pytest.mark.parametrize(
    "mail",
    [
        (INTENT, "Waar blijft 1003?", "chloe@example.org"),
        (INTENT, "Waar blijft 1002?"),
        (INTENT, "Mijn pakket is beschadigd."),
        ("general_info", "Zoeken jullie personeel?"),
    ],
)
def test_the_firm_rules_hold_without_asking_the_model(desk, model, agent, mail):
    desk.handover(*mail, agent=agent)
    assert not model.requests
