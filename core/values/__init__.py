"""The values in Dutch and English text, comparable by value: 5 januari is 2027-01-05."""

from core.values.grounding import ungrounded
from core.values.moments import date_beside, weekday_of
from core.values.numerals import digits_of
from core.values.scan import find_values, link_domains
from core.values.value import Kind, Value, ValueSet, visible

__all__ = [
    "Kind",
    "Value",
    "ValueSet",
    "date_beside",
    "digits_of",
    "find_values",
    "link_domains",
    "ungrounded",
    "visible",
    "weekday_of",
]
