"""The words of a text that say what it is about."""

import re
from itertools import islice

from core.text import HIDDEN, fold

MIN_LENGTH = 3
MAX_KEYWORDS = 6

_DUTCH = """
    aan al alle alleen alles als alsjeblieft alstublieft altijd alvast ander andere aub bedankt ben bent
    best beste bij daar daarom dag dan dank dankjewel dat de deze die dit doe doen doet door dus echt een
    eens eigenlijk elk elke en er erg even gaan gaat geachte geen geweest gewoon goedemiddag goedemorgen
    goedenavond graag groet groeten groetjes haar had hadden hallo heb hebben hebt heeft heel hem hen het
    hier hij hoe hoeveel hoi hoor hun iemand iets ik in is ja je jij jou jouw jullie kan kon kun kunnen kunt
    maar mag me meer men met mij mijn misschien moet moeten mogen mvg na naar nee net niet niets niks nog
    nou nu of oke om omdat ons onze ook op over te tegen toch toen tot u uit uw van vanaf veel via voor
    vraag vraagje vriendelijke waar waarom wanneer want waren was wat we weer wel welk welke werd weten wie
    wij wil wilde willen wilt word worden wordt zal ze zeer zelf zich zij zijn zo zoals zou zouden zullen
"""
_ENGLISH = """
    a about after again all also am an and any anyone anything are aren as at be because been before being
    but by can cannot could couldn dear did didn do does doesn don for from get got had has hasn have haven
    he hello her here hey hi him his how i if in into is isn it its just know let like many may me might
    more much must my no not now of okay on only or our out please question really regards she should so
    some something still tell than thank thanks that the their them then there these they this those to too
    very want was wasn we were what when where which who whom why will with won would wouldn yes yet you
    your yours
"""
STOP_WORDS = frozenset((_DUTCH + _ENGLISH).split())

_WORD = re.compile(r"[^\W_]+")


def words(text: str) -> list[str]:
    """Every run of letters and digits, without case and accents."""
    return _WORD.findall(fold(HIDDEN.sub("", text)))


def keywords(text: str) -> list[str]:
    """The first six different words of three characters or more that are not stop words."""
    telling = (word for word in words(text) if len(word) >= MIN_LENGTH and word not in STOP_WORDS)
    return list(islice(dict.fromkeys(telling), MAX_KEYWORDS))
