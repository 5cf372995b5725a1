"""Turns a reply into what each of its sentences is about."""

import re
from collections.abc import Iterator

from core.values import Kind, Value, find_values, visible
from gateway.payment.concepts import Concept, concepts_in, phrases
from gateway.payment.disguise import in_plain_words

# Each kind of innocent phrase, and the trace that it leaves. Some explain why the sentence mentions money.
_INNOCENT = {"assurance": "<explained>", "refund": "<explained>", "idiom": "_", "reading": "_", "login": "_"}
_FINANCIAL = {Concept.PAYING, Concept.PAYMENT, Concept.ACCOUNT, Concept.CARD, Concept.INVOICE_DETAILS}
_ABBREVIATION = re.compile(
    r"\b(?:t\.n\.v|o\.v\.v|a\.u\.b|s\.v\.p|i\.p\.v|i\.v\.m|b\.v|rek|nr|no|incl|excl)\."
)
_SENTENCE_END = re.compile(r"[.!?]+(?: |$)")
_PAYMENT_LINK = re.compile(
    r"(?<![a-z])(?:pay(?:ments?|pal|now|link|request|out|conq)?|checkout|billing|ideal|stripe|mollie|bunq|revolut"
    r"|wise|sumup|adyen|buckaroo|kassa|donate|wallet|bank(?:ing)?)(?![a-z])"
    r"|betaal|betalen|betaling|afreken|tikkie|multisafepay|gocardless|paypal|(?<!s)pay\.|[a-z]pay\b"
)
_PLACEHOLDERS = {Kind.LINK: "<link>", Kind.PHONE: "<contact>", Kind.AMOUNT: "<amount>"}


def read(text: str) -> Iterator[set[Concept]]:
    plain = _ABBREVIATION.sub(lambda match: match[0].replace(".", ""), in_plain_words(_abstracted(text)))
    about_sofas = phrases("innocent", "sofa").search(plain)
    for sentence in filter(None, _SENTENCE_END.split(plain)):
        if phrases("concepts", Concept.INEXCUSABLE).search(sentence):
            yield {Concept.INEXCUSABLE}
            continue
        for kind, trace in _INNOCENT.items():
            sentence = phrases("innocent", kind).sub(trace, sentence)
        concepts = concepts_in(sentence)
        if about_sofas and concepts.isdisjoint(_FINANCIAL):
            concepts = concepts_in(re.sub(r"\bbank(?:en)?\b", "sofa", sentence))
        yield concepts


def _abstracted(text: str) -> str:
    pieces: list[str] = []
    text, taken = visible(text), 0
    for value in find_values(text):
        if placeholder := _placeholder(value):
            pieces += text[taken : value.start], placeholder
            taken = value.end
    return "".join([*pieces, text[taken:]])


def _placeholder(value: Value) -> str | None:
    if value.kind is Kind.LINK and _PAYMENT_LINK.search(value.text.lower()):
        return " <paylink>"
    return "<contact>" if value.kind is Kind.ADDRESS and "@" in value.text else _PLACEHOLDERS.get(value.kind)
