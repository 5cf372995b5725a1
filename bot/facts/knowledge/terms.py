"""What a text is about, in terms that are equal for the many ways to say the same thing."""

import re
from functools import cache, lru_cache

import snowballstemmer  # type: ignore[import-untyped]

from bot.facts.cues import plain
from core.keywords import MIN_LENGTH, STOP_WORDS, words

VERSION = "3"  # Raise it when a text gives other passages or terms, and every document is indexed anew.

COST, TIME, PLACE = "cost", "time", "place"
ASPECTS = frozenset({COST, TIME, PLACE})  # They say what is asked of a subject, and are none themselves.

CONCEPTS = {
    COST: """kost kosten prijs prijzen tarief tarieven bedrag gratis kosteloos euro
        cost price fee charge rate free""",
    TIME: """tijd tijden duurt duren termijn dagen werkdag werkdagen week weken maand maanden jaar uur uren
        snel time day days hour hours weeks month months year years period quickly fast""",
    PLACE: "adres locatie gevestigd address location located",
    "ship": """verzend verzenden verzending verzonden versturen opsturen verstuurd verstuurt bezorg bezorgen
        bezorging bezorgd bezorgt lever leveren levering geleverd levert porto ship shipping shipped shipment
        deliver delivery delivered postage dispatch""",
    "return": """retour retourneren retourneer retourzending retourzenden geretourneerd terugsturen
        terugzenden teruggestuurd bedenk herroeping return returns returned returning""",
    "exchange": "ruil ruilen omruilen geruild exchange",
    "open": "open opening geopend gesloten dicht sluiten sluit sluiting close closed closing",
    "pay": "betaal betalen betaling betaald afrekenen accepteren pay paying payment",
    "pickup": "afhaal afhalen ophalen afgehaald opgehaald pickup collect collection",
    "phone": "telefoon telefonisch bellen bel telefoonnummer phone telephone",
    "ordering": "bestellen",
    "sell": "verkoop verkopen verkoopt verkrijgbaar sell",
    "carrier": "vervoerder bezorgdienst pakketdienst koerier carrier courier",
    "warranty": "garantie warranty guarantee",
    "voucher": "cadeaubon cadeaubonnen cadeaukaart kadobon giftcard voucher",
    "wrap": "inpakken ingepakt inpak cadeauverpakking wrap wrapping wrapped",
    "parking": "parkeer parkeren parkeerplaats parkeerplek parkeergelegenheid parking",
    "belgium": "belgie belgische belgium",
    "germany": "duitsland duitse germany",
    "netherlands": "nederland nederlandse netherlands",
    "abroad": "buitenland internationaal abroad international internationally",
    "monday": "maandag monday",
    "tuesday": "dinsdag tuesday",
    "wednesday": "woensdag wednesday",
    "thursday": "donderdag thursday",
    "friday": "vrijdag friday",
    "saturday": "zaterdag saturday",
    "sunday": "zondag sunday",
}
WEEKDAYS = tuple(CONCEPTS)[-7:]

# Words that any question to a shop may hold, and that no answer needs to.
_FILLER = frozenset(
    words("""mogelijk mogelijkheid mogelijkheden manier manieren methode methoden methodes optie opties
    beleid informatie info vertellen laten laat vroeg vragen benieuwd precies ongeveer normaal meestal
    gemiddeld eventueel werkt bieden biedt geven geeft krijg krijgen zit zitten
    geldt gelden hanteren rekenen bedragen hoog huis thuis voordat komen kom kopen koop gekocht bestel
    besteld bestelling bestellingen pakket pakketje artikel artikelen product producten aankoop
    spullen winkel winkeltje webshop website zaak gebruiken sturen stuur horen vinden vind terecht
    momenteel tegenwoordig allemaal aanstaande komende daarbij hierbij daarover hierover daarvoor helpen
    uitleggen aangeven toevallig trouwens verder tevens namelijk sowieso zoal sprake klopt regels
    voorwaarden procedure actuele huidige standaard doorgaans kwijt gebruik maken regelen langskomen
    currently current help explain actually rules terms standard need able long
    terug back possible way ways method methods option options policy information wondering wonder ask exactly
    usually normally typically roughly work works offer accept give take takes buy bought purchase order
    orders ordered parcel package item items products shop store use come send find""")
)
_PHRASES = {
    r"hoe ?lang|hoe laat|hoe snel|wanneer|how long|how soon|when": "tijd",
    r"\d\d?[:.]\d\d(?= ?(?:uur|-|–|tot|to|[ap]m))": "tijd",
    r"\d\d? ?[ap]m": "tijd",
    r"how much|hoe duur|hoeveel(?= (?:\w+ ){0,3}beta)": "kosten",
    r"waar (?:zit|zitten|is|zijn|ligt|kan ik jullie)|where (?:is|are)": "adres",
    r"\d{4} ?[a-z]{2}(?=,? [a-z]+\b\.?$)": "adres",
    r"terug ?(?:te )?(?:sturen|zenden)|stuur(?=(?: \w+){1,6} terug)|send(?=(?: \w+){0,3} back)": "retour",
    r"(?:af|op) (?:te )?halen|pick(?: \w+){0,2} up": "afhalen",
    r"gift ?cards?": "voucher",
    r"te koop": "verkoop",
    r"in huis": "levering",
}
_PHRASE = re.compile("|".join(rf"\b({phrase})\b" for phrase in _PHRASES))
_MEANINGS = tuple(_PHRASES.values())
_SHORTEST_PART = 4
_LONGEST_WORD = 40


def terms(text: str) -> list[str]:
    """Without repeats, in the order of the text."""
    text = _PHRASE.sub(
        lambda found: _MEANINGS[(found.lastindex or 1) - 1], plain(text).replace("€", " euro ")
    )
    return list(dict.fromkeys(term for word in words(text) for term in _terms_of(word[:_LONGEST_WORD])))


@lru_cache(maxsize=50_000)
def _terms_of(word: str) -> tuple[str, ...]:
    if word in STOP_WORDS or word in _FILLER or (len(word) < MIN_LENGTH and not word.isdecimal()):
        return ()
    known = _concepts()
    if concept := known.get(word) or known.get(_stem(word)):
        return (concept,)
    # Dutch glues words together: verzend|kosten, opening|s|tijden.
    for cut in range(len(word) - _SHORTEST_PART, _SHORTEST_PART - 1, -1):
        tail = word[cut:]
        for head in (word[:cut], word[:cut].removesuffix("s")):
            if head in known and (tail in known or tail in _FILLER):
                return (known[head], *_terms_of(tail))
    for ending in ("kosten", "tijden", "tijd", "termijn"):
        if len(head := word.removesuffix(ending)) >= _SHORTEST_PART + 1 and head != word:
            return (*_terms_of(head), known[ending])
    # A fabrieksgarantie is a garantie, but not every garantie is one.
    kinds = (
        known[word[cut:]] for cut in range(_SHORTEST_PART, len(word) - _SHORTEST_PART) if word[cut:] in known
    )
    return (_stem(word), *(kind for kind in kinds if kind not in ASPECTS))


@cache
def _concepts() -> dict[str, str]:
    return {word: concept for concept, names in CONCEPTS.items() for word in names.split()}


def _stem(word: str) -> str:
    # A stemmer keeps state, so threads share none. It leaves the s on a plural such as creditcards.
    return str(snowballstemmer.stemmer("dutch").stemWord(word)).removesuffix("s") or word
