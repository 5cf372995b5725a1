"""What a template can use: the facts, written out. It never sees anything that the customer wrote."""

import re
from typing import Any

from bot.facts import Facts, Passage, notation
from bot.facts.knowledge.terms import ASPECTS, terms
from core.question import Language
from core.settings.root import Settings

Variables = dict[str, Any]

_YES_OR_NO = re.compile(r"(?i)(?:ja|nee|yes|no)(?: hoor| zeker| helaas)?[,.!]\s*")


def variables(facts: Facts, language: Language, settings: Settings) -> Variables:
    zone = settings.company.time_zone
    return {
        "orders": [
            vars(order) | {"expected": notation.day(order.expected, language) if order.expected else ""}
            for order in facts.orders
        ],
        "invoices": [
            {
                "number": invoice.number,
                "status": invoice.status,
                "amount": notation.money(invoice.amount, invoice.currency, language),
                "due": notation.full_date(invoice.due, language) if invoice.due else "",
                "overdue": invoice.overdue,
            }
            for invoice in facts.invoices
        ],
        "slots": [
            {"day": notation.day(slot.astimezone(zone).date(), language), "time": notation.clock(slot, zone)}
            for slot in facts.slots
        ],
        "minutes": settings.facts.meetings.minutes,
        "time_zone": zone.key.rpartition("/")[2].replace("_", " "),
        "caveat": facts.fit.caveat or "",
        "passages": [_standing_alone(passage) for passage in facts.passages],
    }


def _standing_alone(passage: Passage) -> str:
    """With its heading, unless the text says the same by itself."""
    text = passage.text
    if passage.heading.endswith("?"):
        # Its "ja" answers the heading, and the customer may have asked the opposite.
        rest = text[found.end() :] if (found := _YES_OR_NO.match(text)) else text
        if len(rest.split()) >= 5 and not rest.startswith("- "):
            return rest[0].upper() + rest[1:]
        return f"{passage.heading}\n{text}"
    complete = set(terms(passage.heading)) - ASPECTS <= set(terms(text)) and not text.startswith(
        ("- ", "1. ")
    )
    return text if complete or not passage.heading else f"{passage.heading}:\n{text}"


def _placeholders(*names: str) -> Variables:
    number, carrier, code, link, day, time, amount, passage, zone = (f"‹{name}›" for name in names)
    order = {"number": number, "status": "shipped", "carrier": carrier, "tracking": code, "link": link}
    return {
        "orders": [order | {"expected": day}],
        "invoices": [{"number": number, "status": "open", "amount": amount, "due": day, "overdue": False}],
        "slots": [{"day": day, "time": time}] * 3,
        "minutes": 30,
        "time_zone": zone,
        "passages": [passage],
        "caveat": "",
    }


PLACEHOLDERS: dict[Language, Variables] = {
    "nl": _placeholders(
        "nummer", "vervoerder", "code", "link", "datum", "tijd", "bedrag", "antwoord", "stad"
    ),
    "en": _placeholders("number", "carrier", "code", "link", "date", "time", "amount", "answer", "city"),
}
