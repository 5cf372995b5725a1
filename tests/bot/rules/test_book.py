import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules import InvalidPhrase, Match, PhraseBook, parse_phrases, validate_phrase
from core.catalogue import Texts
from core.lessons import Phrase
from core.sentences import utterances

SHIPPED = {"press": ("pers",), "refund": ("stort ... terug", "geld terug")}
BOOK = PhraseBook(SHIPPED)


@pytest.mark.parametrize(
    ("text", "targets"),
    [
        ("De PÉRS belt", {"press"}),
        ("Een citruspers voor één persoon", set()),
        ("Geld,  terug!", {"refund"}),
        ("Stort terug", {"refund"}),
        ("Stort het hele bedrag vandaag nog terug", {"refund"}),
        ("Stort het zand bij de poort en rijd terug", set()),
        ("Ik heb geld. Terug naar de vraag.", set()),
        ("Dit is een regel die door een mailprogramma is afgebroken: geld\nterug", {"refund"}),
    ],
)
def test_phrases_match_whole_words_within_a_sentence(text, targets):
    assert set(BOOK.matches(text)) == targets


def test_the_order_of_the_targets_decides_and_not_that_of_the_text():
    assert BOOK.first("Geld terug, of de pers", ["press", "refund"]) == Match("press", "pers")


def test_changes_apply_in_order_and_reach_shipped_phrases():
    changes = [
        Phrase("press", "PERS", added=False),
        Phrase("press", "krant", added=True),
        Phrase("people", "wie spreekt", added=True),
        Phrase("press", "Krant", added=False),
        Phrase("press", "Omroep", added=True),
    ]
    book = PhraseBook(SHIPPED, changes)
    assert book.phrases("press") == ["Omroep"]
    assert set(book.matches("De pers, de krant. Wie spreekt Duits?")) == {"people"}


def test_a_listing_spells_out_its_alternatives():
    assert parse_phrases("# note\na|b c, d # more\ne ... f") == ("a c", "b c", "d", "e ... f")


def test_an_abbreviation_ends_no_sentence():
    assert utterances("Order nr. 12 t.a.v. Jan. Komt hij?Graag!\nDag") == [
        "Order nr. 12 t.a.v. Jan.",
        "Komt hij?",
        "Graag!",
        "Dag",
    ]


@given(st.text(max_size=40), st.text(max_size=40))
def test_a_phrase_is_found_whatever_surrounds_it(before, after):
    assert "refund" in BOOK.matches(f"{before} geld terug {after}")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (Phrase("weather", "regen", added=True), "Choose from: press, refund"),
        (Phrase("press", " ... ?! ", added=True), "at least one word"),
        (Phrase("press", "woord " * 11, added=True), "too long"),
        (Phrase("press", "aap ... noot ... mies ... wim", added=True), "too long"),
        (Phrase("press", "ik wil", added=True), "nearly every mail"),
        (Phrase("press", "Pérs", added=True), "already there"),
        (Phrase("press", "krant", added=False), "not there"),
    ],
)
def test_a_senseless_change_is_refused_with_its_cause(change, message):
    with pytest.raises(InvalidPhrase, match=message):
        validate_phrase(change, BOOK, list(SHIPPED), Texts("en"))


@pytest.mark.parametrize(
    "change", [Phrase("press", "de krant", True), Phrase("refund", "Stort…terug", False)]
)
def test_a_sensible_change_is_allowed_and_has_effect(change):
    validate_phrase(change, BOOK, list(SHIPPED), Texts("en"))
    assert PhraseBook(SHIPPED, [change]).has(change.target, change.text) is change.added
