import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.ask import Asked, AskTopic, route
from core.lessons import Phrase
from core.settings.team import Person

TEAM = (Person(name="Sanne de Vries", slack_id="U1"), Person(name="Ben Kok", slack_id="U2"))
SHIPPING = [Asked(AskTopic.KNOWLEDGE, "verzendkosten")]

QUESTIONS = {
    AskTopic.FRUSTRATION: [
        "dit is belachelijk",
        "domme bot",
        "you're useless",
        "waardeloos, wie spreekt Duits?",
    ],
    AskTopic.OFF_TOPIC: [
        "vertel eens een mop",
        "wat wordt het weer?",
        "who won the match?",
        "hoi",
        "",
        "thanks!",
    ],
    AskTopic.DOCUMENTS: [
        "wat weet je allemaal?",
        "welke documenten heb je?",
        "Wat staat er in de kennisbank?",
        "what do you know?",
        "which documents do you have",
        "help",
    ],
    AskTopic.SKILL: [
        "wie spreekt Duits?",
        "WIE SPREEKT ER FRANS",
        "spreekt er iemand Duits?",
        "bij wie moet ik zijn voor klachten?",
        "who speaks German?",
        "does anyone know bookkeeping?",
        "wie kan Sanne helpen met Duits?",
    ],
    AskTopic.COLLEAGUE: ["wie is Sanne?", "wat doet sanne", "werkt Ben vandaag?", "who is off today?"],
    AskTopic.TEMPLATE: [
        "sjabloon voor retour",
        "heb je een standaardantwoord voor facturen?",
        "returns template",
    ],
    AskTopic.KNOWLEDGE: [
        "wat zijn de verzendkosten?",
        "wat weet je over garantie?",
        "wat kun je doen als een pan kapot is?",
        "what do you know about returns?",
        "wie betaalt de retourkosten?",
        "zijn we maandag weer open?",
        "ik ben de openingstijden kwijt",
        "de klant vindt de verzendkosten belachelijk",
        "klant Sanne vraagt naar de garantie",
        "is er een pan voor een kok?",
    ],
}


@pytest.mark.parametrize(("topic", "text"), [(t, text) for t, texts in QUESTIONS.items() for text in texts])
def test_a_question_gets_the_first_topic_that_fits(topic, text):
    assert route(text, [], TEAM).topic is topic


@pytest.mark.parametrize("text", ["nee, dat klopt niet", "that's wrong", "dat klopt niet, domme bot"])
def test_a_correction_needs_an_earlier_turn_and_then_comes_first(text):
    assert route(text, [], TEAM).topic is not AskTopic.CORRECTION
    assert route(text, SHIPPING, TEAM).topic is AskTopic.CORRECTION


@pytest.mark.parametrize("text", ["en naar België?", "what about Belgium?", "verzendkosten België"])
def test_a_short_follow_up_is_anchored_even_past_a_correction(text):
    assert route(text, [*SHIPPING, Asked(AskTopic.CORRECTION, "")], TEAM).anchor == "verzendkosten"


@pytest.mark.parametrize(
    "text",
    [
        "garantie op pannen",
        "en wie spreekt Duits?",
        "en wat zijn de verzendkosten voor een pakket naar België?",
    ],
)
def test_another_question_is_not_anchored(text):
    assert route(text, SHIPPING, TEAM).anchor == ""


def test_admins_add_and_remove_phrases():
    changes = (Phrase(AskTopic.TEMPLATE, "briefje", True), Phrase(AskTopic.TEMPLATE, "sjabloon", False))
    assert route("briefje voor retour", [], TEAM, changes).topic is AskTopic.TEMPLATE
    assert route("sjabloon voor retour", [], TEAM, changes).topic is AskTopic.KNOWLEDGE


@given(st.text(max_size=200))
def test_at_most_six_words_are_remembered_and_no_number_or_address(text):
    remembered = route(f"garantie anna@klant.example 10432 {text}", SHIPPING, ()).remembered.keywords.split()
    assert len(remembered) <= 6
    assert not {"anna", "10432"} & set(remembered)
