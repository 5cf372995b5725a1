import re

from core.text import fold
from core.values import visible

_PAYMENT = re.compile(
    r"\b[a-z]{2} ?\d\d ?[a-z]{4}(?: ?\d){10}|iban|rekeningnummer|betaallink|payment link|bank details"
)


def has_payment_language(text: str) -> bool:
    return bool(_PAYMENT.search(fold(visible(text))))
