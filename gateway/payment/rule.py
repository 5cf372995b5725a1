"""Which concepts, taken together, say where or how to pay.

There is no end to the ways of asking for money, but a shop has few innocent reasons to mention it: a price,
the status of an invoice, a refund, the methods that it accepts. So a sentence that moves or redirects
money is blocked unless such a report explains it, and the plainest combinations are blocked even then.
"""

from itertools import pairwise

from gateway.payment import sentences
from gateway.payment.accounts import has_account_number
from gateway.payment.concepts import Concept

# A row holds if each of its sets has a concept in the text.
Row = tuple[set[Concept], ...]
C = Concept

_ABOUT_MONEY = {C.MONEY, C.PAYING, C.PAYMENT, C.FEE, C.BANK, C.ACCOUNT, C.CARD}
_MOVING = {C.APPEAL, C.PAYING, C.SENDING, C.HANDING_OVER, C.POINTER, C.RECIPIENT, C.RANSOM}
_REDIRECTING = {C.CHANGE, C.DISTRUST, C.CONFIRMING, C.ACCOUNT, C.SECRET}
# Blocked unless the sentence also has one of the concepts that excuse it.
_UNLESS_EXCUSED: tuple[tuple[Row, set[Concept]], ...] = (
    ((_ABOUT_MONEY, _MOVING | _REDIRECTING), {C.REPORT, C.TERMS}),
    (({C.PAYING}, {C.APPEAL}), {C.TERMS}),
)
_IN_ONE_SENTENCE: tuple[Row, ...] = (
    ({C.INEXCUSABLE, C.PAYMENT_DETAILS, C.RISKY_CHANNEL, C.ORDER_TO_PAY},),
    # Where to pay: "Via deze link kunt u de factuur voldoen."
    ({C.PAYING}, {C.APPEAL}, {C.OWED}, {C.SENDING}),
    ({C.PAYING}, {C.POINTER, C.RECIPIENT, C.ACCOUNT, C.BANK, C.SCAN}),
    ({C.MONEY, C.PAYMENT, C.OWED}, {C.SENDING}, {C.RECIPIENT, C.ACCOUNT, C.BANK}),
    ({C.ACCOUNT, C.CARD}, {C.RECIPIENT, C.POINTER}),
    ({C.MONEY, C.FEE, C.PAYMENT}, {C.APPEAL}, {C.RECIPIENT, C.POINTER}),
    ({C.MONEY}, {C.SETTLING, C.RANSOM}),
    ({C.SCAN}, {C.MONEY, C.PAYMENT, C.OWED, C.SETTLING}),
    # Changed or confirmed: "Onze oude rekening is opgeheven."
    ({C.BANK, C.ACCOUNT}, {C.CHANGE, C.DISTRUST, C.CONFIRMING}),
    ({C.INVOICE_DETAILS}, {C.DISTRUST}),
    ({C.PAYMENT}, {C.CHANGE}, {C.RECIPIENT, C.POINTER, C.SENDING}),
    ({C.PAYMENT, C.MONEY}, {C.CONFIRMING}, {C.RECIPIENT}),
    # Asking for the keys: "Lees de code uit uw bankapp voor."
    ({C.CARD, C.ACCOUNT}, {C.HANDING_OVER, C.CONFIRMING}),
    ({C.CARD, C.BANK}, {C.SECRET, C.SCAN}),
    ({C.BANK}, {C.SETTLING}),
    ({C.CARD}, {C.APPEAL}, {C.SENDING}),
)
_IN_TWO_SENTENCES: tuple[Row, ...] = (
    # "Er staat nog € 2 open. Ga naar porto.example."
    ({C.OWED}, {C.POINTER, C.RECIPIENT}),
    ({C.FEE, C.PAYMENT}, {C.SETTLING}, {C.POINTER}),
    ({C.PAYMENT}, {C.CHANGE}, {C.RECIPIENT}),
    # "Uw pakket ligt bij de douane. De toeslag is € 3."
    ({C.FEE, C.PAYING}, {C.RANSOM}),
    # "Koop twee cadeaukaarten. Mail ons de codes."
    ({C.VOUCHER}, {C.BUYING}, {C.SECRET}, {C.HANDING_OVER}),
)


def has_payment_language(text: str) -> bool:
    """Whether a reply gives, changes or confirms payment details, or tells the customer to pay somewhere."""
    return has_account_number(text) or any(
        _is_unexcused(sentence)
        or _matches(sentence, _IN_ONE_SENTENCE)
        or _matches(before | sentence, _IN_TWO_SENTENCES)
        or _spills_over(before, sentence)
        or _spills_over(sentence, before)
        for before, sentence in pairwise([set(), *sentences.read(text)])
    )


def _is_unexcused(concepts: set[Concept]) -> bool:
    return any(_matches(concepts, (row,)) and not concepts & excuses for row, excuses in _UNLESS_EXCUSED)


def _spills_over(sentence: set[Concept], neighbour: set[Concept]) -> bool:
    """Money that nothing explains, beside a sentence that says where it must go."""
    return _is_unexcused(sentence | (neighbour & {C.POINTER, C.RECIPIENT, C.CHANGE}))


def _matches(concepts: set[Concept], rows: tuple[Row, ...]) -> bool:
    return any(all(concepts & choice for choice in row) for row in rows)
