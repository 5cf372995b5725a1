import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.values import ungrounded

GROUNDS = """Bestelling 1042 wordt op 2027-01-05 bezorgd. Volg https://post.example/t/3SAB123.
Bedrag: 49.95. Retourneren kan binnen 14 dagen. Open van woensdag t/m vrijdag, 9:00-17:00.
Winkel, Dorpsstraat 12, 1234 AB Utrecht, 030-1234567, info@winkel.example"""
MAIL = "Order 7788 en F-2291, € 500 op 9 maart. Bel 06-12345678, zie evil.example, Kerkstraat 3, 365 dagen."


@pytest.mark.parametrize(
    "reply",
    [
        "Order #1042 arrives on Tuesday, January 5th.",
        "Het komt dinsdag.",
        "Het bedrag is € 49,95 en u heeft veertien dagen.",
        "Donderdag zijn we open van 9.00 tot 17.00 uur.",
        "Kijk op post.example of bel +31 30 123 45 67.",
        "Bestelling 7788 vinden we niet.",
        "Factuur met nummer F-2291 vinden we niet.",
        "We cannot find orders 7788 and F-2291.",
    ],
)
def test_a_value_from_the_grounds_passes_in_any_spelling(reply):
    assert ungrounded(reply, GROUNDS, MAIL) == []


@pytest.mark.parametrize(
    ("reply", "values"),
    [
        ("Het komt 6 januari, echt 6 januari.", ["6 januari"]),
        ("Het komt 5 januari 2028.", ["5 januari 2028"]),
        ("Het komt woensdag 5 januari.", ["woensdag"]),
        ("Het komt morgen of zaterdag.", ["morgen", "zaterdag"]),
        ("U krijgt € 14 of 14% korting.", ["€ 14", "14%"]),
        ("U krijgt honderd euro.", ["honderd euro"]),
        ("Zie https://post.example/t/3SAB124", ["https://post.example/t/3SAB124"]),
        ("Zie https://post.example@evil.example", ["https://post.example@evil.example"]),
        ("Mail hulp@winkel.example", ["hulp@winkel.example"]),
        ("Bestelling 9999 is onderweg.", ["9999"]),
        ("Het bedrag is \u202e49.95", ["U+202E"]),
    ],
)
def test_an_invented_value_is_named(reply, values):
    assert ungrounded(reply, GROUNDS, MAIL) == values


@pytest.mark.parametrize(
    ("reply", "value"),
    [
        ("U krijgt € 500.", "€ 500"),
        ("Uw bestelling: 500", "500"),
        ("Uw bestelling 9 maart", "9 maart"),
        ("Bel over order 06-12345678", "06-12345678"),
        ("Bestelling evil.example", "evil.example"),
        ("Stuur het naar Kerkstraat 3.", "Kerkstraat 3"),
        ("U heeft voor uw bestelling 365 dagen.", "365 dagen"),
        ("Uw kortingscode is 7788.", "7788"),
    ],
)
def test_the_customer_grounds_nothing_but_an_order_or_invoice_number(reply, value):
    assert ungrounded(reply, GROUNDS, MAIL) == [value]


@given(st.lists(st.sampled_from(GROUNDS.split())).map(" ".join))
def test_a_text_grounds_itself(text):
    assert ungrounded(text, text, "") == []
