"""What the documents say, with the source."""

from dataclasses import dataclass
from datetime import datetime

from bot.ask.answer import Answer, Quote
from bot.facts import Gatherer, Passage
from bot.facts.knowledge.terms import ASPECTS, COST, TIME, terms
from bot.facts.language import language_of
from core.catalogue import Texts
from core.handover import NeedsPerson
from core.intents import Route
from core.keywords import words
from core.question import Question

_CANDIDATES = 12
_NEAREST = 2
_LISTED = 40
# How a colleague wraps a question. No passage needs to hold these.
_WRAPPING = frozenset(
    words("""
    klant klanten vraagt zegt zeg zeggen antwoord antwoorden weet staat zoek zoeken vertel alweer regels
    kennisbank documenten uitleg leg customer customers client asks asking wants say says answer
    explain search look rules documents docs""")
)


@dataclass(frozen=True)
class Found:
    passages: list[Passage]
    answers: bool  # By the standard that a draft must meet. If not, they are only the nearest.


def look_up(text: str, anchor: str, gatherer: Gatherer, now: datetime) -> Found:
    text, anchor = _unwrapped(text), _unwrapped(anchor)
    # "En de garantie?" sounds like a follow-up, and may yet be a question of its own.
    for context in dict.fromkeys((anchor, "")):
        try:
            facts = gatherer.gather(Route.KNOWLEDGE, Question(text=text, anchor=context), now=now)
        except NeedsPerson:
            continue
        return Found(list(facts.passages), answers=True)
    return Found(_nearest(text, anchor, gatherer, now), answers=False)


def from_knowledge(found: Found, texts: Texts) -> Answer:
    if not found.passages:
        return Answer(texts("ask.not_found"))
    quotes = (Quote(passage.text, source_of(passage, texts)) for passage in found.passages)
    return Answer(texts("ask.found" if found.answers else "ask.nearest"), tuple(quotes))


def list_documents(gatherer: Gatherer, texts: Texts) -> Answer:
    documents = gatherer.documents()
    lines = [" · ".join(filter(None, (f"• {one.source}", one.problem))) for one in documents[:_LISTED]]
    if len(documents) > _LISTED:
        lines.append(texts("ask.more", count=len(documents) - _LISTED))
    listed = [Quote("\n".join(lines))] if lines else []
    return Answer(
        texts("ask.documents" if lines else "ask.no_documents"), (*listed, Quote(texts("ask.help")))
    )


def source_of(passage: Passage, texts: Texts) -> str:
    return texts("ask.source", source=" › ".join(filter(None, (passage.source, passage.heading))))


def _unwrapped(text: str) -> str:
    return " ".join(token for token in text.split() if "".join(words(token)) not in _WRAPPING)


def _nearest(text: str, anchor: str, gatherer: Gatherer, now: datetime) -> list[Passage]:
    """Those that hold at least half of what the question is about."""
    wanted = set(terms(f"{text} {anchor}"))
    subject = set(terms(text)) - ASPECTS or wanted - {COST, TIME}
    if not subject:
        return []
    ranks = {}
    for passage in gatherer.search_knowledge(f"{text} {anchor}", now, _CANDIDATES):
        held = set(terms(f"{passage.title}. {passage.heading}. {passage.text}"))
        if 2 * len(subject & held) >= len(subject):
            ranks[passage] = (
                len(subject & held),
                len(wanted & held),
                language_of(passage.text) == language_of(text),
            )
    best = max(ranks.values(), default=None)
    return [passage for passage, rank in ranks.items() if rank == best][:_NEAREST]
