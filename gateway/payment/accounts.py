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
_BETWEEN_PARTS = """dot punt spatie space streepje dash dan daarna vervolgens gevolgd door en then next
    followed by and"""
_SPELLED = {word: word[0] for word in _SPELLING_ALPHABETS.split()} | dict.fromkeys(
    _BETWEEN_PARTS.split(), " "
)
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
            r"(?:[x*•]{4}[ -]?){3}\d{4}\b",  # A card's last digits.
            r"(?:(?:bc1|ltc1|addr1|bitcoincash:)[a-z\d]{25,110}|0x[\da-f]{40})\b",  # A wallet.
            r"\d{3} ?/ ?\d{4} ?/ ?\d{5}\b",  # A Belgian structured reference.
            r"[1-9]\d\.\d\d\.\d\d\.\d{3}\b(?!\.\d)",  # A Dutch account from before the IBAN.
            r"\d\d([ -])\d\d\2\d\d\b\D{1,24}\b\d{8}\b",  # A sort code and its account.
        )
    )
)
_BASE58_WALLET = re.compile(
    r"(?<![\w/=-])(?=\w{0,33}[a-z])(?=\w{1,33}[A-Z])(?=\w{0,33}\d)[1-9A-HJ-NP-Za-km-z]{26,106}\b"
)
# Its last two signs keep words such as DELIVERY out.
_BIC = re.compile(
    r"\b[A-Z]{4}(?:NL|BE|DE|FR|GB|US|ES|IT|PL|TR|LT|IE|CH|AT|LU)(?:[23][A-Z\d]|BB|FF|MM|PP)(?:XXX|\d{3})?\b"
)
_CARD = re.compile(r"(?<![\w/=-])(?:3[47]|[456]\d(?:[ .-]?\d))(?:[ .-]?\d){13}(?![ .-]?\d)")


def has_account_number(text: str) -> bool:
    latin = in_latin(text)
    readings = {latin, re.sub(r"[a-z]+", _as_symbol, latin)}
    return bool(_BASE58_WALLET.search(text) or _BIC.search(text)) or any(
        _ACCOUNT.search(it) or _has_iban(it) or any(map(_passes_luhn, _CARD.findall(it))) for it in readings
    )


def _passes_luhn(number: str) -> bool:
    """The checksum that tells a card from most tracking codes."""
    digits = [int(sign) for sign in reversed(number) if sign.isdecimal()]
    return (sum(digits[::2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[1::2])) % 10 == 0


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
