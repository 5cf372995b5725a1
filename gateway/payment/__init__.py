"""The `payment_language_blocked` rule: no automatic reply says where or how to pay."""

from gateway.payment.rule import has_payment_language

__all__ = ["has_payment_language"]
