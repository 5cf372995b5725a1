"""Numbers that money can be sent to, however they are written."""

import re
from functools import cache
from itertools import accumulate

from schwifty import IBAN
from schwifty.exceptions import SchwiftyException

from core.values import digits_of
from gateway.payment.disguise import in_latin

_SPELLING_ALPHABETS = """alfa alpha bravo charlie delta echo foxtrot golf hotel india juliet juliett kilo lima
    mike november oscar papa quebec romeo sierra tango uniform victor whiskey xray yankee zulu anton anna
    bernard cornelis dirk eduard ferdinand gerard hendrik izaak johan karel lodewijk maria nico otto pieter
    rudolf richard simon theodoor utrecht willem"""
_SPELLED = {word: word[0] for word in _SPELLING_ALPHABETS.split()} | {"dot": " ", "punt": " ", "spatie": " "}
_GAP = r"[\W_]{0,5}+"
_IBAN_START = re.compile(rf"(?<![^\W_])(?=([a-z]){_GAP}([a-z]){_GAP}[\do]{_GAP}\d)")
# These are words as well as countries: "the code is 0511…" names no account in Iceland.
_WORD_THEN_NUMBER = re.compile(r"(?:ad|al|at|be|de|do|is|it|me|no|so)[ .:#]+(?!\d\d \w{4} )")
_MOST_LETTERS = 6  # A country and a bank.
_BANK_CODES = "abna|ingb|rabo|snsb|asnb|rbrb|trio|knab|bunq|revo|ntsb|fvlb"
_ACCOUNT = re.compile(
    "|".join(
        rf"(?<![^\W_]){shape}"
        for shape in (
            # A Dutch IBAN with a digit too few, or with only its bank and number.
            rf"n{_GAP}[l1i](?:{_GAP}[\dox]){{2}}(?:{_GAP}[a-z]){{4}}(?:{_GAP}[\do]){{6}}",
            rf"(?:{_BANK_CODES})(?:(?:{_GAP}[\do]){{7}}|nl2\w)",
            r"[3-6]\d{3}([ -])\d{4}\1\d{4}\1\d{4}(?!\1?\d)",  # A card.
            r"(?:bc1[a-z\d]{25,60}|0x[\da-f]{40})\b",  # A wallet.
        )
    )
)
_BASE58_WALLET = re.compile(
    r"(?<![\w/=-])[13T](?=\w{0,33}[a-z])(?=\w{0,33}[A-Z])[1-9A-HJ-NP-Za-km-z]{25,34}\b"
)


def has_account_number(text: str) -> bool:
    latin = in_latin(text)
    readings = {latin, re.sub(r"[a-z]+", _as_symbol, latin)}
    return bool(_BASE58_WALLET.search(text)) or any(_ACCOUNT.search(it) or _has_iban(it) for it in readings)


def _as_symbol(word: re.Match[str]) -> str:
    return _SPELLED.get(word[0]) or digits_of(word[0]) or word[0]


def _has_iban(text: str) -> bool:
    """A wrong checksum is no excuse: the customer would ask for the right one, or guess it."""
    for start in _IBAN_START.finditer(text):
        if length := _iban_length(start[1] + start[2]):
            window = text[start.start() : start.start() + 10 * length]
            runs = accumulate(re.findall(r"[^\W_]+", window)[:length])
            run = next((run for run in runs if len(run) >= length), "")
            looks_like_one = length <= len(run) <= length + 1 and sum(map(str.isalpha, run)) <= _MOST_LETTERS
            if looks_like_one and not _WORD_THEN_NUMBER.match(window):
                return True
            if len(run) == length and _has_checksum(run):
                return True
    return False


def _has_checksum(run: str) -> bool:
    """One in 97 stretches of ordinary words adds up by chance, so it must be mostly digits too."""
    return sum(map(str.isdigit, run)) > len(run) / 2 and IBAN(run, allow_invalid=True).is_valid


@cache
def _iban_length(country: str) -> int | None:
    try:
        return IBAN(country, allow_invalid=True).spec.iban_length
    except SchwiftyException:
        return None
