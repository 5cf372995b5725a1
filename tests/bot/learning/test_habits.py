from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.learning import Edit, Reply, answer_habits, style_habits

NAMES = ("Anna de Jong", "Bram Visser", "Carla Yilmaz")
DRAFT = "Bedankt voor uw bericht. Uw bestelling {n} is verzonden met PostNL."
DRAFT += " De code is 3SABCD{n}123. Hebt u nog vragen?"
QUESTIONS = (
    "Kan ik mijn messen bij jullie laten slijpen?",
    "Slijpen jullie ook messen?",
    "Slijpen jullie messen?",
)


def replies(sent, drafted="", asked=QUESTIONS):
    return [
        Reply(
            mail_id=number,
            address=f"klant{number}@example.nl",
            name=name,
            asked=asked[number],
            drafted=drafted.format(n=10_430 + number),
            sent=sent[number].format(n=10_430 + number, name=name, first=name.split()[0]),
        )
        for number, name in enumerate(NAMES)
    ]


def styles(sent, raised=()):
    return list(style_habits(replies(sent, DRAFT), "order_status.nl", 3, raised))


def answers(*sent, raised=()):
    return list(answer_habits(replies(sent * (3 // len(sent))), 3, raised))


def test_the_same_edit_for_three_customers_is_an_example_without_their_details():
    added = ("Veel kookplezier ermee, {first}!", "Veel kookplezier ermee!", "Alvast veel kookplezier ermee!")
    sent = [f"{DRAFT} {one}" for one in added]
    sent[0] += " Sterkte met uw knie en groeten aan Henk op Dorpsstraat 12."
    [habit] = styles(sent)
    assert habit.example == (
        "Bedankt voor uw bericht. Uw bestelling ‹…› is verzonden met PostNL. De code is ‹…›. "
        "Hebt u nog vragen? Veel kookplezier ermee!"
    )
    assert (habit.edits, habit.seen) == ((Edit("", "Veel kookplezier ermee!"),), 3)
    assert styles(sent, habit.marks) == []


def test_edits_that_go_together_are_one_habit():
    [habit] = styles([DRAFT.replace("verzonden", "onderweg").replace(" Hebt u nog vragen?", "")] * 3)
    assert habit.edits == (
        Edit("Uw bestelling ‹…› is verzonden met PostNL.", "Uw bestelling ‹…› is onderweg met PostNL."),
        Edit("Hebt u nog vragen?", ""),
    )


@pytest.mark.parametrize(
    "sent",
    [
        [DRAFT] * 3,
        [DRAFT.replace("3SABCD", "3SXYZQ")] * 3,
        [DRAFT.replace("is verzonden", "is niet verzonden")] * 3,
        [
            f"{DRAFT} {one}"
            for one in ("Fijne vakantie!", "De doos is wat groot.", "Excuses voor het wachten.")
        ],
        [f"{DRAFT} Veel plezier!", f"{DRAFT} Veel plezier!", DRAFT],
    ],
)
def test_mended_facts_and_stray_edits_are_no_style(sent):
    assert styles(sent) == []


def test_one_customer_makes_no_habit():
    same = [replace(one, address="a@example.nl") for one in replies([f"{DRAFT} Veel plezier!"] * 3, DRAFT)]
    assert list(style_habits(same, "", 3, ())) == []


def test_much_the_same_answer_becomes_a_passage_with_the_companys_values_only():
    sent = (
        "Bedankt! Ja {first}, we slijpen messen in de winkel voor € 6 per mes. Uw bestelling {n} is weg.",
        "We slijpen messen voor 6 euro per mes. Laat het weten als u nog vragen hebt.",
        "Zeker, messen slijpen we in onze winkel. Dat kost € 6,00 per mes. Groeten aan Henk!",
    )
    [habit] = answers(*sent)
    assert habit.question == "Slijpen jullie messen?"
    assert "per mes" in habit.answer
    assert "6" in habit.answer
    assert not any(detail in habit.answer for detail in ("Anna", "1043", "Henk", "‹", "Bedankt"))
    assert answers(*sent, raised=[habit.marks]) == []


@pytest.mark.parametrize(
    "sent",
    [
        tuple(f"We slijpen messen voor € {price} per mes. Kom gerust langs." for price in (5, 6, 7)),
        ("We slijpen messen.", "We slijpen geen messen.", "We slijpen messen."),
        ("Ik zoek het uit en kom erop terug.",),
        ("De messen van bestelling {n} zijn geslepen.",),
    ],
)
def test_answers_that_disagree_or_hold_for_one_customer_are_no_passage(sent):
    assert answers(*sent) == []


@given(st.from_regex(r"[A-Z][a-z]{3,8}x", fullmatch=True), st.integers(10**4, 10**9), st.booleans())
def test_a_name_or_number_that_one_customer_got_is_never_proposed(name, number, as_edit):
    usual = "We slijpen alle messen graag gratis in onze eigen werkplaats"
    sent = [f"{usual} voor {name} onder {number}.", f"{usual}.", f"{usual}."]
    [text] = (
        [habit.example for habit in styles([f"{DRAFT} {one}" for one in sent])]
        if as_edit
        else [habit.answer for habit in answers(*sent)]
    )
    assert name not in text
    assert str(number) not in text
