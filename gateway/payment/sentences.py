"""Cuts a reply into sentences of plain words, with a placeholder for each link, amount and number."""

import re
from typing import NamedTuple

from core.values import Kind, Value, find_values, visible
from gateway.payment.concepts import concepts_in
from gateway.payment.disguise import in_plain_words

PAYMENT_LINK = "<paylink>"
_MOST_WORDS = 32
_PARAGRAPH_END = re.compile(r"\n[ \t\r]*+\n")
_ABBREVIATION = re.compile(r"\b(?:t\.n\.v|o\.v\.v|a\.u\.b|s\.v\.p|i\.p\.v|i\.v\.m|b\.v|rek|nr|incl|excl)\.")
_SENTENCE_END = re.compile(r"[.!?;](?: |$)")
_WORD = re.compile(r"<[a-z]{4,8}>|[^\W_]{1,40}")
_PAYMENT_SITE = re.compile(
    r"(?<![a-z])(?:pay(?:ments?|pal|now|link|request|out|conq)?|checkout|billing|ideal|stripe|mollie|bunq|revolut"
    r"|wise|sumup|adyen|buckaroo|kassa|donate|wallet|bank(?:ing)?|venmo|cash\.app|monzo|ko-fi|square\.link"
    r"|pago|pagar|paga|payer|odeme)(?![a-z])"
    r"|betaal|betalen|betaling|afreken|tikkie|multisafepay|gocardless|paypal|(?<!s)pay\.|[a-z]pay\b"
    r"|bezahl|zahlung|paiement|pagament|platnosc"
)
_PLACEHOLDERS = {
    Kind.LINK: "<link>",
    Kind.PHONE: "<contact>",
    Kind.ADDRESS: "<contact>",
    Kind.AMOUNT: "<amount>",
    Kind.DATE: "<moment>",
    Kind.TIME: "<moment>",
    Kind.WEEKDAY: "<moment>",
}


class Sentence(NamedTuple):
    words: list[str]
    concepts: list[str]


def sentences_in(text: str) -> list[Sentence]:
    """A run-on sentence comes in overlapping pieces, so that its length hides nothing."""
    found = []
    for paragraph in _PARAGRAPH_END.split(text):
        plain = _ABBREVIATION.sub(
            lambda match: match[0].replace(".", ""), in_plain_words(_abstracted(paragraph))
        )
        for words in filter(None, map(_WORD.findall, _SENTENCE_END.split(plain))):
            step = _MOST_WORDS // 2
            pieces = (
                words[start : start + _MOST_WORDS] for start in range(0, max(1, len(words) - step), step)
            )
            found += [Sentence(piece, list(concepts_in(piece))) for piece in pieces]
    return found


def _abstracted(text: str) -> str:
    pieces: list[str] = []
    text, taken = visible(text), 0
    for value in find_values(text):
        if placeholder := _placeholder(value):
            pieces += text[taken : value.start], f" {placeholder}"
            taken = value.end
    return "".join([*pieces, text[taken:]])


def _placeholder(value: Value) -> str | None:
    if value.kind is Kind.LINK and _PAYMENT_SITE.search(value.text.lower()):
        return PAYMENT_LINK
    if value.kind in _PLACEHOLDERS:
        return _PLACEHOLDERS[value.kind]
    digits = sum(map(str.isdigit, value.text))
    # A word with a few digits in it may be a disguise, which is undone later.
    return "<number>" if digits > len(value.text) / 2 else None
