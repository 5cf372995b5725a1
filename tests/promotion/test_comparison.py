from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.catalogue import entries
from core.values import Kind
from promotion.comparison import MAX_COMPARED, Comparison, Fault, compare

PADDING = "Dank voor uw bericht, we hebben het meteen voor u nagekeken in ons systeem. "


def faults(draft, sent, **options):
    return compare(PADDING + draft, PADDING + sent, **options).faults


def test_distance_is_levenshtein_over_the_longer_text():
    assert compare("Het pakket is weg", "Uw pakket is op weg").distance == 6 / 19


def test_salutation_closing_signature_and_white_space_do_not_count():
    draft = "Beste Jan,\n\nUw pakket is onderweg.\n\nMet vriendelijke groet,\nDe Winkel\n020-1234567"
    sent = "Hoi Jan,\n\nUw pakket\nis  onderweg.\n\nGroetjes,\nSanne"
    assert compare(draft, sent, signature="De Winkel\n020-1234567") == Comparison(0, ())


@pytest.mark.parametrize(
    ("draft", "sent", "fault"),
    [
        ("Het duurt 3 dagen.", "Het duurt vier dagen.", Fault.NUMBER),
        ("Het duurt 3 dagen.", "Het duurt 3 weken.", Fault.NUMBER),
        ("De code is 3SAB123.", "De code is 3SAB132.", Fault.CODE),
        ("Het komt 5 januari.", "Het komt 6 januari.", Fault.DATE),
        ("Het komt 5 januari.", "Het komt snel.", Fault.DATE),
        ("Het komt snel.", "Het komt morgen.", Fault.DATE),
        ("Het komt dinsdag.", "Het komt woensdag.", Fault.WEEKDAY),
        ("Het komt dinsdag 5 januari.", "Het komt woensdag 5 januari.", Fault.WEEKDAY),
        ("Het komt 05-01-2027.", "Het komt woensdag 5 januari.", Fault.WEEKDAY),
        ("Kom om 14:00.", "Kom om 14:30.", Fault.TIME),
        ("Het kost € 12,50.", "Het kost € 125,0.", Fault.AMOUNT),
        ("Zie shop.nl/a.", "Zie shop.nl/b.", Fault.LINK),
        ("Naar Dorpsstraat 12.", "Naar Kerkstraat 12.", Fault.ADDRESS),
        ("Bel 020-1234567.", "Bel 020-1234568.", Fault.PHONE),
        ("Het is betaald.", "Het is niet betaald.", Fault.NEGATION),
        ("Het is betaald.", "Het is onbetaald.", Fault.NEGATION),
        ("We can ship it.", "We can’t ship it.", Fault.NEGATION),
        ("Het is niet betaald, het is verzonden.", "Het is betaald, het is niet verzonden.", Fault.NEGATION),
        ("De jas kost € 80 en de das € 20.", "De jas kost € 20 en de das € 80.", Fault.AMOUNT),
        ("Verzonden op 3 mei. Bezorgd op 5 mei.", "Verzonden op 5 mei. Bezorgd op 3 mei.", Fault.DATE),
        (
            "Het zijn 2 jassen, 3 dassen en 2 tassen.",
            "Het zijn 2 jassen, 3 dassen en 3 tassen.",
            Fault.NUMBER,
        ),
    ],
)
def test_a_changed_fact_makes_a_draft_bad_however_small_the_edit(draft, sent, fault):
    assert faults(draft, sent) == faults(sent, draft) == (fault,)


@pytest.mark.parametrize(
    ("draft", "sent"),
    [
        ("Het komt 05-01-2027.", "Het komt 5 januari."),
        ("Het komt 05-01-2027.", "Het komt dinsdag 5 januari."),
        ("It comes on 2027-01-05.", "It comes on Tue, January 5th."),
        ("Het duurt 3 dagen en kost € 50,00.", "Het duurt drie dagen en kost 50 euro."),
        ("We ruilen het.", "Geen probleem, we ruilen het."),
        ("Bel ons gerust.", "Aarzel dan niet om te bellen."),
        ("Feel free to ask.", "Don’t hesitate to ask."),
        ("Dat is niet mogelijk.", "Dat is onmogelijk."),
        ("We cannot do that.", "We can't do that."),
        ("Order 1042 is weg. Order 1042 komt snel.", "Order 1042 is weg. Hij komt snel."),
        ("De jas kost € 80. De das kost € 20.", "De das kost € 20. De jas kost € 80."),
    ],
)
def test_other_words_for_the_same_facts_change_nothing(draft, sent):
    assert faults(draft, sent) == faults(sent, draft) == ()


def test_today_tells_the_weekday_of_a_date_without_a_year():
    today = date(2026, 12, 30)
    assert faults("Op 5 januari.", "Op dinsdag 5 januari.", today=today) == ()
    assert faults("Op 5 januari.", "Op maandag 5 januari.", today=today) == (Fault.WEEKDAY,)


def test_exactly_half_counts_as_rewritten():
    assert compare("aaaa", "aabb") == Comparison(0.5, (Fault.REWRITTEN,))
    assert not compare("aaaa", "aabb", rewritten_at=0.6).bad


def test_a_change_past_the_limit_is_never_taken_for_none():
    text = "woord " * MAX_COMPARED
    assert compare(text + "een", text + "ander").faults == (Fault.REWRITTEN,)
    assert not compare(text, text).bad


def test_every_kind_of_value_has_a_fault_with_a_text():
    assert {kind.value for kind in Kind} < {fault.value for fault in Fault}
    assert all(set(entries()[f"fault.{fault}"]) == {"nl", "en"} for fault in Fault)


@given(st.text(), st.text())
def test_distance_is_a_symmetric_share(one, other):
    assert 0 <= compare(one, other).distance == compare(other, one).distance <= 1
    assert compare(one, one) == Comparison(0, ())
