"""Postal addresses and phone numbers."""

import re

from core.text import fold
from core.values.value import Finder, Kind, Meaning

_STREET_KIND = "straat|laan|weg|plein|gracht|kade|dijk|singel|dreef|steeg|markt|hof|pad|park|boulevard|haven"
_ROAD_KIND = "(?:street|st|road|rd|avenue|ave|lane|square|drive|way)"
_HOUSE = r"(?P<house>\d{1,5}(?:-?[a-z]|-\d{1,3}|(?-i: [A-TV-Z](?=[,.]|$))| ?bis)?)\b"
_NAME = r"(?-i:[A-Z][^\W\d_]{1,30})"
_POSTCODE = r"(?-i:[1-9]\d{3}(?: ?[A-Z]{2}|[a-z]{2}(?<!kg|mm|cm|km|ml|st|th|nd|rd|de)))\b"
_NO_STREET = ("onderweg", "halverweg", "supermarkt")
_ROADS = {"st": "street", "rd": "road", "ave": "avenue"}


def _street(match: re.Match[str]) -> Meaning | None:
    words = (_ROADS.get(word, word) for word in fold(match["street"]).replace(".", "").split())
    street = re.sub(r"str$", "straat", "".join(words))
    house = re.sub(r"[ -](?=\D)", "", fold(match["house"]))
    return None if street in _NO_STREET else Meaning(Kind.ADDRESS, f"{street} {house}")


def _postcode(match: re.Match[str]) -> Meaning:
    town = match["town"] and fold(match["town"])
    return Meaning(Kind.ADDRESS, match["postcode"].replace(" ", "").upper(), town)


def _phone(match: re.Match[str]) -> Meaning:
    return Meaning(Kind.PHONE, re.sub(r"\D", "", match["number"]), match.groupdict().get("country"))


ADDRESSES = (
    Finder(
        rf"\b(?P<street>[^\W\d_]{{2,40}}(?:{_STREET_KIND}|str\.?)|postbus|antwoordnummer|p\.?o\.? box)"
        rf" {_HOUSE}",
        _street,
    ),
    Finder(rf"\b(?P<street>{_NAME}) {_HOUSE}(?=,? {_POSTCODE})", _street),
    Finder(
        rf"\b{_HOUSE},? (?P<street>(?:{_NAME} ){{1,3}}{_ROAD_KIND})\b",
        _street,
    ),
    Finder(rf"(?<![\w-])(?P<postcode>{_POSTCODE})(?!-)(?:,? (?P<town>{_NAME}))?", _postcode),
)
_DIGIT = r"(?:[ .)-]{0,3}\d)"
_ABROAD = r"(?<![\w-])(?:\+|00)"
PHONES = (
    Finder(rf"{_ABROAD}(?P<country>3[12]) ?(?:\(0\))?(?P<number>{_DIGIT}{{8,9}})(?!\w)", _phone),
    Finder(rf"(?<!\w)\+(?P<country>[17]|\d\d) ?(?:\(0\))?(?P<number>{_DIGIT}{{7,11}})(?!\w)", _phone),
    Finder(rf"(?<![\w-])(?<!\d[.,])0(?P<number>[1-9]{_DIGIT}{{8}}|[89]0[069][ -]?\d{{4,7}})(?!\w)", _phone),
)
