"""Intents are data: a company edits the list in its settings."""

from enum import StrEnum

from pydantic import Field

from core.question import Language
from core.settings.section import Section

OUT_OF_SCOPE = "out_of_scope"


class Route(StrEnum):
    """Where the facts for a reply come from."""

    ORDERS = "orders"
    INVOICES = "invoices"
    CALENDAR = "calendar"
    KNOWLEDGE = "knowledge"


class Intent(Section):
    route: Route
    description: str = Field(min_length=1)
    label_nl: str = Field(min_length=1, max_length=60)
    label_en: str = Field(min_length=1, max_length=60)
    examples: tuple[str, ...] = ()

    def label(self, language: Language) -> str:
        return self.label_nl if language == "nl" else self.label_en


DEFAULT_INTENTS = {
    "order_status": Intent(
        route=Route.ORDERS,
        description="Asks where an order is, when it arrives, or for its tracking code.",
        label_nl="Bestelstatus",
        label_en="Order status",
    ),
    "invoice_question": Intent(
        route=Route.INVOICES,
        description="Asks about an invoice: its amount, due date or status, or for a copy.",
        label_nl="Factuurvraag",
        label_en="Invoice question",
    ),
    "meeting_request": Intent(
        route=Route.CALENDAR,
        description="Asks to plan an appointment, call or visit.",
        label_nl="Afspraak",
        label_en="Meeting request",
    ),
    "general_info": Intent(
        route=Route.KNOWLEDGE,
        description="Asks a general question: opening hours, shipping, products, how to return something.",
        label_nl="Algemene vraag",
        label_en="General question",
    ),
}
