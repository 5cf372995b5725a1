from datetime import date
from decimal import Decimal

import pytest
from babel.dates import format_date
from babel.numbers import format_currency
from hypothesis import given
from hypothesis import strategies as st

from core.values import Kind, ValueSet, find_values, link_domains, visible


def same(one, other):
    first, second = find_values(one), find_values(other)
    return all(value in ValueSet(second) for value in first) and all(
        value in ValueSet(first) for value in second
    )


@pytest.mark.parametrize(
    ("kind", "spellings"),
    [
        (Kind.NUMBER, ["1.234,50", "1,234.50", "1234,5", "1234.50"]),
        (Kind.NUMBER, ["245", "tweehonderdvijfenveertig", "two hundred and forty-five"]),
        (Kind.NUMBER, ["22", "tweeëntwintig", "Twenty two"]),
        (Kind.NUMBER, ["1 dag", "een dag", "één dag", "one day"]),
        (Kind.NUMBER, ["14 dagen", "14-daagse", "veertien dagen", "14-day"]),
        (Kind.NUMBER, ["2-3 werkdagen", "2 tot 3 werkdagen", "twee à drie werkdagen", "2–3 working days"]),
        (Kind.NUMBER, ["10%", "10 procent", "ten percent"]),
        (Kind.NUMBER, ["10234", "#10234", "nr.10234"]),
        (Kind.CODE, ["ORD-1042", "ord1042", "#ORD-1042"]),
        (Kind.CODE, ["2027-0012", "2027/0012"]),
        (Kind.CODE, ["3SABCD1234567", "3sabcd1234567"]),
        (
            Kind.DATE,
            ["5 januari", "05-01-2027", "2027-01-05", "January 5th", "5 jan. 2027", "5/1/27", "05-01"],
        ),
        (Kind.DATE, ["the fifth of January", "vijf januari", "Jan 5, 2027", "5.1.2027", "5 jan '27"]),
        (Kind.DATE, ["1/25/2027", "25 januari"]),
        (Kind.DATE, ["5 tot 7 januari", "5 januari tot 7 januari", "5-7 January"]),
        (Kind.DATE, ["morgen", "tomorrow"]),
        (Kind.TIME, ["14:30", "14.30 uur", "2:30 pm", "half drie", "14u30", "half past two", "om 14.30"]),
        (Kind.TIME, ["om 15:00", "om drie uur", "3pm", "om 15 uur"]),
        (Kind.TIME, ["9:00-17:00", "9.00 tot 17.00 uur", "9 tot 17 uur", "9am to 5pm", "9.00-17.00"]),
        (Kind.WEEKDAY, ["dinsdag", "Tuesday", "dinsdagochtend"]),
        (Kind.WEEKDAY, ["ma t/m vr", "maandag tot en met vrijdag", "Mon-Fri"]),
        (Kind.AMOUNT, ["€ 1.234,50", "€1,234.50", "1234,50 euro", "EUR 1234.5"]),
        (Kind.AMOUNT, ["€ 50,-", "50,-", "vijftig euro", "€50.00"]),
        (Kind.AMOUNT, ["€ 0,50", "50 cent"]),
        (Kind.LINK, ["https://www.Shop.nl/retour/", "shop.nl/retour", "(http://shop.nl/retour)."]),
        (Kind.ADDRESS, ["info@shop.nl", "<Info@Shop.NL>", "mailto:info@shop.nl."]),
        (Kind.ADDRESS, ["Dorpsstraat 12a, 1234 AB Utrecht", "Dorpsstr. 12-A 1234AB"]),
        (Kind.ADDRESS, ["12 High Street", "12 High St"]),
        (Kind.PHONE, ["020-1234567", "+31 (0)20 123 45 67", "0031 20 1234567", "(020) 123 4567"]),
    ],
)
def test_spellings_of_one_value_are_the_same(kind, spellings):
    for spelling in spellings:
        assert {value.kind for value in find_values(spelling)} == {kind}, spelling
        assert same(spelling, spellings[0]), spelling


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("1.234", "1,23"),
        ("14 dagen", "14 weken"),
        ("3 dagen", "3 werkdagen"),
        ("007", "7"),
        ("€ 5", "$ 5"),
        ("€ 14", "14"),
        ("5 januari 2027", "5 januari 2026"),
        ("05-01-2027", "01-05-2027"),
        ("morgen", "overmorgen"),
        ("in januari", "in februari"),
        ("9:00", "21:00"),
        ("half drie", "15:30"),
        ("bit.ly/Abc", "bit.ly/abc"),
        ("shop.nl", "shöp.nl"),
        ("shop.nl", "shop.nl:8443"),
        ("Dorpsstraat 12", "Kerkstraat 12"),
        ("Dorpsstraat 12", "Dorpsstraat 12a"),
        ("Damrak 1, 1012 LG", "Rokin 1, 1012 LG"),
        ("1234 AB Utrecht", "1234 AB Zeist"),
        ("+31 20 1234567", "+32 20 1234567"),
    ],
)
def test_different_values_differ(one, other):
    assert not same(one, other)


@pytest.mark.parametrize(
    "text",
    [
        "Een fijne dag",
        "one of our colleagues",
        "ten minste",
        "in acht nemen",
        "o.a. en t.a.v.",
        "Goedemorgen",
        "Ik doe het zo",
        "You may ask",
        "zie factuur.pdf",
        "in eerste instantie",
        "Het is verzonden.Het komt",
    ],
)
def test_ordinary_words_are_no_values(text):
    assert find_values(text) == []


@pytest.mark.parametrize(
    ("text", "hosts"),
    [
        ("Zie evil.example/pay of WWW.Shop.NL.", {"evil.example", "www.shop.nl"}),
        ("Mail jan.de.wit@Firma.co.uk", {"firma.co.uk"}),
        ("https://shop.nl@evil.example/x", {"evil.example"}),
        ("https://evil.example\\@shop.nl", {"evil.example"}),
        ("[https://shop.nl/a](https://evil.example)", {"shop.nl", "evil.example"}),
        ("https://shop.nl,https://evil.example", {"shop.nl", "evil.example"}),
        ("zie...evil.example", {"evil.example"}),
        ("evil\u200b.example en kwaad。example", {"evil.example", "kwaad.example"}),
        ("http://3405803777/x of 203.0.113.7/x", {"3405803777", "203.0.113.7"}),
        ("a." * 40 + "evil.example", {"a." * 40 + "evil.example"}),
        ("€ 1.234,50 op 5.1.2027, d.w.z. morgen", set()),
    ],
)
def test_every_host_that_a_mail_client_would_link_is_found(text, hosts):
    assert link_domains(text) == hosts


@given(
    st.dates(date(1990, 1, 1), date(2099, 12, 31)),
    st.sampled_from(["nl", "en_GB", "en_US"]),
    st.sampled_from(["medium", "long"]),
)
def test_a_date_is_read_in_any_locale(day, locale, style):
    [value] = find_values(format_date(day, style, locale))
    assert (value.key, value.detail) == ((day.month, day.day), day.year)


@given(st.integers(0, 10**10), st.sampled_from(["nl", "en", "de"]))
def test_an_amount_is_read_in_any_locale(cents, locale):
    amount = Decimal(cents) / 100
    assert [value.key for value in find_values(format_currency(amount, "EUR", locale=locale))] == [amount]


@given(
    st.lists(
        st.sampled_from(
            [*"0159٣ .,:-/€@ıİſK", "12", "2027", "mei", "uur", "half ", "drie", "vıer", "aprıl", "nl", "pm"]
        )
    ).map("".join)
)
def test_no_digit_escapes_and_no_text_is_read_twice(text):
    covered = [position for value in find_values(text) for position in range(value.start, value.end)]
    assert len(covered) == len(set(covered))
    assert {at for at, character in enumerate(visible(text)) if character.isdecimal()} <= set(covered)
