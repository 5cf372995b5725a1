from dataclasses import replace
from datetime import UTC, date, datetime
from decimal import Decimal
from itertools import product
from typing import get_args

import pytest

from bot.drafting import Drafter
from bot.facts import Invoice, Order, Passage
from bot.facts.statements import Statements
from bot.facts.values import Caveat, Fit
from core.question import Question
from core.settings.facts import InvoiceStatus, OrderStatus
from core.settings.root import Settings
from gateway.payment import has_payment_language

DAYS = (None, date(2027, 3, 4))
TRACKING = (
    ("", ""),
    ("3SAB1234567", ""),
    ("", "https://dhl.example/t/1"),
    ("JVGL01", "https://dhl.example/t/1"),
)


def all_facts(say):
    for status, carrier, (code, link), day in product(get_args(OrderStatus), ("", "PostNL"), TRACKING, DAYS):
        order = Order(number="1001", status=status, carrier=carrier, tracking=code, link=link, expected=day)
        yield "order_status", say.of_orders([order], "file", True)
    for statuses, number, amount, day in product(
        product(get_args(InvoiceStatus), repeat=2), ("7", "F-2027-0012", "20270012"), ("9", "12345.67"), DAYS
    ):
        invoices = [Invoice(number=number, status=it, amount=Decimal(amount), due=day) for it in statuses]
        yield "invoice_question", say.of_invoices(invoices, "file", True)
        yield "invoice_question", say.of_invoices(invoices[:1], "file", True)
        yield "invoice_question", say.of_invoices([replace(invoices[0], overdue=True)], "file", True)
    slots = [datetime(2027, 3, day, 10, tzinfo=UTC) for day in (1, 2, 3)]
    yield "meeting_request", say.of_slots(slots, "calendar")
    yield "meeting_request", say.of_slots(slots[:1], "calendar")
    yield "general_info", say.of_passages([Passage(source="file", heading="", text="9:00 - 17:00")])


@pytest.mark.parametrize("formal", [True, False])
@pytest.mark.parametrize("mail", ["Hoe zit het?", "Can you help?"])
def test_every_draft_of_the_shipped_templates_passes(tmp_path, formal, mail):
    settings = Settings(wording={"formal": formal})
    drafter, question = Drafter(settings, tmp_path), Question(text=mail, name="Anna Smit")
    drafts = {
        drafter.draft(intent, question, replace(facts, fit=Fit(caveat=caveat))).text
        for intent, facts in all_facts(Statements(settings))
        for caveat in (None, *get_args(Caveat))
    }
    assert len(drafts) > 50
    assert [draft for draft in drafts if has_payment_language(draft)] == []
