import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.flows.privacy.traces import Traces

LONG = "mijn oude teckel heeft gisteren de hele doos met paarse kaarsen opgegeten"


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Mail AN@Post.Example.", "Mail […]."),
        ("<mailto:an@post.example>", "<mailto:[…]>"),
        ("zie...an@post.example", "zie...[…]"),
        ("?email=an%40post.example&x", "?email=[…]&x"),
        ("jan@post.example de.an@post.example an@post.examples", None),
    ],
)
def test_the_address_goes_in_any_spelling_and_a_longer_one_stays(text, left):
    assert Traces("an@post.example").without_address(text) == (left or text)


def test_a_short_phrase_is_a_quotation_only_in_a_text_about_the_customer():
    traces = Traces("an@post.example")
    traces.wrote(["An Smit", "Hallo", LONG])
    text = "Hallo, An Smit zei: de hele doos met iets."
    assert traces.without_quotations(text, nearby=True) == "Hallo, […] zei: […] iets."
    assert traces.without_quotations(text, nearby=False) == text


def test_a_long_quotation_goes_anywhere_however_it_is_wrapped():
    traces = Traces("an@post.example")
    traces.wrote([LONG])
    text = "Zij schreef:\n> " + LONG.upper().replace(" DE ", "\n> DE ") + "\nKlopt dat?"
    assert traces.without_quotations(text, nearby=False) == "Zij schreef:\n> […]\nKlopt dat?"


@given(st.text(), st.text())
def test_no_surrounding_text_hides_the_address(before, after):
    left = Traces("an@post.example").without_address(f"{before} An@post.example {after}")
    assert " An@post.example " not in left
