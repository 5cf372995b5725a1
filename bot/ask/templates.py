"""A reply to copy: an intent's template, or a passage in the template for general questions."""

from datetime import datetime

from bot.ask.answer import Answer, Quote
from bot.ask.knowledge import look_up, source_of
from bot.ask.routing import Request
from bot.drafting import Drafter
from bot.drafting.variables import PLACEHOLDERS
from bot.facts import Gatherer
from bot.facts.cues import Cue
from bot.facts.language import language_of
from core.catalogue import Texts
from core.intents import Route
from core.keywords import STOP_WORDS, words
from core.question import Language
from core.settings.root import Settings

_IN_LANGUAGE: dict[Language, Cue] = {
    "en": Cue("engels*, english"),
    "nl": Cue("nederlands(e|talige?)?, dutch"),
}
_WRAPPING = Cue("""
    *sjablo*, templates?, standaard*, voorbeeld*, canned, standard, stock, sample, reply, response, answer
    text, antwoord, tekst, e?mail, geef, stuur, toon, laat, zien, zoek, nodig, bestaan, lijst, give, send
    show, need, list
""")
_ROUTES = {
    Route.ORDERS: Cue("bestel*, order*, pakket*, parcel, status, track*, trace"),
    Route.INVOICES: Cue("factu*, invoice*, rekening*"),
    Route.CALENDAR: Cue("afspra*, meeting*, appointment*, *gesprek, inplannen"),
    Route.KNOWLEDGE: Cue("algeme*, general"),
}


def find_template(
    request: Request, settings: Settings, gatherer: Gatherer, drafter: Drafter, now: datetime
) -> Answer:
    texts = Texts(settings.company.language)
    asked_for = next((name for name, cue in _IN_LANGUAGE.items() if cue.find(request.text)), None)
    language = asked_for or ("en" if language_of(request.text) == "en" else texts.language)
    subject = _subject(request.text) or _subject(request.anchor)
    if intent := _intent_about(subject, settings):
        lead = texts("ask.template", intent=settings.intents[intent].label(texts.language))
        return Answer(lead, (Quote(drafter.template_text(intent, language)),))

    general = next((name for name, one in settings.intents.items() if one.route is Route.KNOWLEDGE), None)
    found = look_up(" ".join(subject), "", gatherer, now)
    if general and found.passages:
        passage = next(
            (one for one in found.passages if language_of(one.text) == language), found.passages[0]
        )
        language = "en" if language_of(passage.text) == "en" else "nl"
        text = drafter.template_text(general, language).replace(
            PLACEHOLDERS[language]["passages"][0], passage.text
        )
        lead = texts("ask.template_from_knowledge" if found.answers else "ask.nearest")
        return Answer(lead, (Quote(text, source_of(passage, texts)),))
    labels = ", ".join(intent.label(texts.language) for intent in settings.intents.values())
    return Answer(texts("ask.no_template" if subject else "ask.templates", intents=labels))


def _subject(text: str) -> list[str]:
    cues = (_WRAPPING, *_IN_LANGUAGE.values())
    telling = (word for word in words(text) if len(word) > 1 and word not in STOP_WORDS)
    return [word for word in telling if not any(cue.find(word) for cue in cues)]


def _intent_about(subject: list[str], settings: Settings) -> str | None:
    """Every word must fit: "retour van een bestelling" is not about an order's status."""
    by_route = None
    for name, intent in settings.intents.items() if subject else ():
        own = words(f"{name} {intent.label_nl} {intent.label_en}")
        rest = [word for word in subject if not any(known.startswith(word) for known in own)]
        if not rest:
            return name
        if all(map(_ROUTES[intent.route].find, rest)):
            by_route = by_route or name
    return by_route
