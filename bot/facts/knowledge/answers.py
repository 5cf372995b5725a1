"""Whether a passage answers a question, rather than merely sharing words with it.

Every term of every question in the mail must stand in one statement of a passage, or in its heading. So a
page on shipping within the country does not answer "verzenden jullie naar België?".
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cache
from itertools import chain

from babel import Locale

from bot.facts.cues import Cue, asks, plain, whole
from bot.facts.knowledge.library import Library
from bot.facts.knowledge.terms import ASPECTS, CONCEPTS, COST, TIME, WEEKDAYS, terms
from bot.facts.language import language_of
from bot.facts.values import Fit, Passage
from core.handover import NeedsPerson
from core.question import Language, Question
from core.sentences import sentences
from core.values import Kind, find_values

MOST_TERMS = 12
_MOST_QUESTIONS = 3
_CANDIDATES = 12
_NEAREST = 4
_LONGEST_PASSAGE = 1500

_THE_QUESTION_ITSELF = re.compile(
    r"(?i)^.*?(?:\b(?:vr(?:oeg|aag)\w* (?:ik |we )?(?:me|mij|ons) af|benieuwd|wondering|to know)\b"
    r"|, (?:maar|but|dus|so) (?=(?:hoe|wat|waar|wanneer|welke|kan|how|what|where|when|can|do)))"
)
_A_CONDITION = re.compile(
    r"(?i)^(?:als|stel dat|mocht|if|when) [^,]{1,80},|,? \b(?:als|indien|mocht|if|in case) .*"
)
_WISHING = Cue("graag, please, (would|'d|i'd) like")
_ANY_PRODUCT = Cue("artikel*, product*, bestelling*, aankoop, aankopen, pakket*, items?, orders?, purchases?")
_SERVICES = {"ship", "return", "exchange", "pickup", "wrap"}
_FOR_ANY_PRODUCT = {"return", "exchange", "pickup", "wrap", "warranty"}
_THEIR_THING = re.compile(r"\b(?:mijn|deze|dit|een|my|these|this|an?) (\w+)")
_NEXT_QUESTION = re.compile(
    r",? (?:en|and) (?:zo ja,? |if so,? )?"
    r"(?=(?:hoe|wat|waar|wanneer|welke|hoeveel|kan|kun|de|jullie|how|what|where|when|which|can|do|the|your)\b)"
)
_CIRCUMSTANCES = Cue("""
    vandaag(?! bestel), morgen, vanavond, overmorgen, (?<!order )today, tomorrow, tonight
    kerst*, christmas, pasen, paas*, easter
    pinkster*, hemelvaart*, koningsdag, feestdag*, nieuwjaar*, oudjaar*, sale, uitverkoop, afgeprijsd*
    zakelijk*, gebruikt, gedragen, geopend, op maat, gepersonaliseerd*, used, worn, opened, business
    personali[sz]ed, buitenland, abroad, geleden, ago, kapot, defect, beschadigd, broken, damaged
""")
_PROPER_NAME = re.compile(r"\b(?:in|naar|uit|vanuit|op|to|from) (?:de |het |the )?([A-Z]\w+)")
_SEVERAL_SUBJECTS = re.compile(r"\b(?:en|and)\b|[&,/]|(?<=\w)_")
_SHORT_DAYS = {
    **dict(zip(("ma", "di", "wo", "do", "vr", "za", "zo"), WEEKDAYS, strict=True)),
    **{day[:3]: day for day in WEEKDAYS},
}
# Only as in "ma-vr" or "za: 10:00", since "zo" and "do" are words too.
_SHORT_DAY = re.compile(rf"(?ai)\b(?:{'|'.join(_SHORT_DAYS)})\b(?= ?(?:[-–:]|t/m|\d|gesloten|closed))")
_DAY_RANGE = re.compile(r"(\w+) ?(?:t/m|tot en met|tot|to|through|-|–) ?(\w+day|\w+dag)\b")


@dataclass(frozen=True)
class _Need:
    terms: frozenset[str]
    optional: frozenset[str]

    @property
    def required(self) -> frozenset[str]:
        return self.terms - self.optional


def answering_passages(
    question: Question, language: Language, library: Library, today: date
) -> tuple[list[Passage], Fit]:
    """Those that answer each question; or else, in doubt, the nearest, which a model may judge."""
    library.refresh()
    try:
        needs = _needs(question)
        found = (
            _best(need, library.search(sorted(need.terms), today, _CANDIDATES), language) for need in needs
        )
        return list(dict.fromkeys(chain.from_iterable(found))), Fit()
    except NeedsPerson as doubt:
        wanted = [term for term in terms(whole(question)) if term not in ASPECTS][: 2 * MOST_TERMS]
        near = [
            each for each in library.search(wanted, today, _CANDIDATES) if len(each.text) <= _LONGEST_PASSAGE
        ]
        if doubt.reason != "no_knowledge" or not near:
            raise
        news = [each for each in near if each.until]
        return list(dict.fromkeys([*near[:_NEAREST], *news])), Fit(doubt=doubt.reason, words=doubt.detail)


def _best(need: _Need, candidates: list[Passage], language: Language) -> list[Passage]:
    ranks = {
        passage: (language_of(passage.text) in (language, None), *fit)
        for passage in candidates
        if len(passage.text) <= _LONGEST_PASSAGE and (fit := _fit(need, passage))
    }
    if not ranks:
        raise NeedsPerson("no_knowledge", ", ".join(_name(passage) for passage in candidates[:2]))
    top = max(ranks.values())
    best = list({passage.text: passage for passage, rank in ranks.items() if rank == top}.values())
    lasting = [passage for passage in best if not passage.until]
    if len(lasting) > 1:
        raise NeedsPerson("knowledge_unclear", ", ".join(map(_name, lasting[:3])))
    # A passage with an end date is news, such as a holiday closure: the usual answer is wrong without it.
    subject = need.required - ASPECTS - set(WEEKDAYS)
    news = [
        each for each in candidates if each.until and subject & set(terms(f"{each.heading}. {each.text}"))
    ]
    return [*best, *news]


def _fit(need: _Need, passage: Passage) -> tuple[int, int, int] | None:
    """Higher is better; None if the passage does not answer."""
    heading = set(terms(passage.heading))
    # "Verzenden en retourneren" does not say which of the two a sentence below it is about.
    names = [name for name in (passage.heading, passage.title) if not _SEVERAL_SUBJECTS.search(name)]
    topic = {term for name in names for term in terms(name)} - ASPECTS
    said = list(_statements(passage.text))
    if passage.heading.endswith("?") or len(need.terms) == 1:
        topic |= heading
    # "Mijn fiets" may go unnamed only in a passage that speaks of anything the company sells.
    required = need.required if _ANY_PRODUCT.find(passage.text) else need.terms
    answering = [statement for statement in said if required <= topic | statement]
    if not answering:
        return None
    # One word that only comes up along the way is not what the passage is about.
    about = topic | heading if passage.heading else topic | (CONCEPTS.keys() & set().union(*said))
    if len(required) == 1 and not required <= about:
        return None
    if COST in required and not _prices(need, heading, answering):
        return None
    covered = len(need.terms & topic.union(*said))
    return covered, len(need.terms & heading), -len(heading - need.terms - ASPECTS)


def _prices(need: _Need, heading: set[str], statements: list[set[str]]) -> bool:
    """Whether the price is of what was asked: "fietsen bezorgen we gratis" is not the price of a bicycle."""
    if subjects := heading - ASPECTS:
        return any(term.startswith(subject) for term in need.terms for subject in subjects)
    return any(statement & _SERVICES <= need.terms for statement in statements)


def _statements(text: str) -> Iterator[set[str]]:
    """The terms of each sentence. A line of a list also has those of the line that leads up to it."""
    lead: set[str] = set()
    for written in (sentence for line in text.splitlines() for sentence in sentences(line)):
        sentence = _SHORT_DAY.sub(lambda day: _SHORT_DAYS[plain(day[0])], written)
        found = set(terms(sentence))
        for first, last in _DAY_RANGE.findall(plain(sentence)):
            ends = [WEEKDAYS.index(term) for term in terms(f"{first} {last}") if term in WEEKDAYS]
            found.update(WEEKDAYS[ends[0] : ends[1]] if len(ends) == 2 else ())
        yield found | lead
        if sentence.endswith(":"):
            lead = found


def _needs(question: Question) -> list[_Need]:
    written = sentences(question.text) or [question.subject]
    asking = [each for each in written if asks(each)] or written
    # Beside a real question, "ik wil graag een lamp bestellen" is only its lead-in.
    asking = [each for each in asking if each.endswith("?") or not _WISHING.find(each)] or asking
    asking = [each for each in asking if terms(each)] or asking
    cores = [_A_CONDITION.sub("", _THE_QUESTION_ITSELF.sub("", each)) for each in asking]
    told = " ".join(written)
    for core in cores:
        told = told.replace(core, " ")
    circumstances = _circumstances(told, about_opening="open" in terms(" ".join(cores)), questions=len(cores))
    needs: list[_Need] = []
    before = [question.anchor, told, re.sub(r"(?i)^(?:re|fwd?|aw): ", "", question.subject)]
    for part in (part for core in cores for part in _NEXT_QUESTION.split(core)):
        wanted = set(terms(part))
        if {COST, "pay"} <= wanted and wanted & _SERVICES:
            wanted.remove("pay")  # "Moet ik verzendkosten betalen?" is not about ways to pay.
        if wanted <= ASPECTS or question.anchor:
            wanted |= _subject_in(before, wanted)
        if not wanted or wanted <= {COST, TIME}:
            raise NeedsPerson("no_knowledge")
        things = _THEIR_THING.findall(plain(part)) if wanted & _FOR_ANY_PRODUCT else []
        optional = {term for term in terms(" ".join(things)) if wanted - {term} - ASPECTS}
        needs.append(
            _Need(frozenset(wanted | circumstances), frozenset(optional if optional < wanted else ()))
        )
        before.insert(0, part)
    if len(needs) > _MOST_QUESTIONS or any(len(need.terms) > MOST_TERMS for need in needs):
        raise NeedsPerson("no_knowledge")
    return needs


def _circumstances(told: str, *, about_opening: bool, questions: int) -> set[str]:
    """What they tell that changes the answer: a date if they ask when we are open, and else a place."""
    found = _CIRCUMSTANCES.find_all(told)
    if about_opening:
        found += [value.text for value in find_values(told) if value.kind is Kind.DATE]
    if questions > 1 or not about_opening:
        found += [*_PROPER_NAME.findall(told), *_abroad().find_all(told)]
    return set(terms(" ".join(found)))


@cache
def _abroad() -> Cue:
    countries = (item for language in ("nl", "en") for item in Locale(language).territories.items())
    return Cue(
        "\n".join(re.escape(plain(name)) for code, name in countries if code.isalpha() and code != "NL")
    )


def _subject_in(texts: list[str], wanted: set[str]) -> set[str]:
    """What "en wat kost dat?" is about: the first of the texts that has a subject."""
    found = next((found for text in texts if (found := set(terms(text))) - ASPECTS), set())
    return found - ASPECTS if wanted & ASPECTS else found


def _name(passage: Passage) -> str:
    return f"{passage.source} › {passage.heading}" if passage.heading else passage.source
