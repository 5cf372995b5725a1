"""Dutch, English or neither, from the small words that no sentence does without.

A trained detector would take half of the bot's memory, and does no better on "Status order 1001?".
"""

import re
from collections import Counter
from typing import Literal

from core.handover import NeedsPerson
from core.question import Language, Question
from core.text import fold

_LISTS = {
    "nl": """de het een en van ik mijn jullie je jij jouw u uw wij ons onze niet geen nog al ook wel te op
        aan voor naar bij om dat dit deze er wat waar wanneer hoe hoeveel welke kan kun kunt kunnen heb
        heeft hebben zijn wordt worden moet mag wil graag hoi beste dank bedankt alvast groet groeten
        bestelling besteld pakket pakketje factuur afspraak verzonden betaald bedrag binnen vanaf tot
        dagen werkdagen uur gratis maandag vrijdag zaterdag zondag kost kosten openingstijden
        verzendkosten levertijd retourneren ja nee met die of is in was we me over open status order per""",
    "en": """the a an and i my you your our us it this that not no yet any to for from with on at what where
        when how much which can could would will do does did have has are am be been please thanks thank
        dear hello regards invoice meeting shipped shipping delivery parcel package paid amount due
        within days hours free monday friday saturday sunday opening cost costs return returns yes of is
        in was we me over open status order per""",
    "other": """ich mein meine meiner ist nicht und das wo wann wie bitte danke eine ihre sie habe bestellung
        rechnung guten sind noch fur mit haben wir konnen
        bonjour merci est pas le les une vous votre ou quand commande facture suis pour et sont quels
        hola gracias mi el los donde cuando pedido esta por que una factura
        ciao grazie il mio dove ordine sono che obrigado meu onde minha encomenda
        gdzie jest moje dziekuje zamowienie nerede siparisim merhaba jag och inte hvor jeg ikke""",
}
_WORDS = {name: frozenset(words.split()) for name, words in _LISTS.items()}
_ENOUGH_TO_TELL = 12  # So many words without one small word of ours are in another language.


def language_of(text: str) -> Language | Literal["other"] | None:
    """None if the text does not show it."""
    prose = " ".join(token for token in fold(text).split() if not re.search(r"[@\d]|://", token))
    words = re.findall(r"[^\W\d_]+", prose)
    counts = Counter(name for word in words for name, known in _WORDS.items() if word in known)
    dutch, english = counts["nl"], counts["en"]
    foreign = counts["other"] + sum(not word.isascii() for word in words)
    if foreign > max(dutch, english) or (len(words) >= _ENOUGH_TO_TELL and not dutch and not english):
        return "other"
    if dutch == english:
        return None
    return "nl" if dutch > english else "en"


def customer_language(question: Question, default: Language) -> Language:
    earlier = (turn.text for turn in reversed(question.earlier) if not turn.ours)
    found = next(filter(None, map(language_of, (question.text, question.subject, *earlier))), None)
    if found == "other":
        raise NeedsPerson("other_language")
    return found or default
