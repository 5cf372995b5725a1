from datetime import timedelta
from pathlib import Path

import pytest

from core.handover import NeedsPerson
from tests.bot.facts.desk import NOW

INTENT = "general_info"


@pytest.fixture(autouse=True)
def _knowledge(desk):
    desk.save("knowledge/faq.md", Path(__file__).with_name("shop.md").read_bytes())


def headings(desk, text, **question):
    facts = desk.gather(INTENT, text, **question)
    assert not facts.fit.doubt
    return [passage.heading for passage in facts.passages]


@pytest.mark.parametrize(
    ("text", "heading"),
    [
        ("Wat zijn jullie openingstijden?", "Openingstijden"),
        ("Hoe laat gaan jullie zaterdag dicht?", "Openingstijden"),
        ("Zijn jullie op woensdag geopend?", "Openingstijden"),
        ("Wat kost de bezorging?", "Verzendkosten"),
        ("Vanaf welk bedrag is verzenden gratis?", "Verzendkosten"),
        ("Hoe lang duurt de levering?", "Levertijd"),
        ("De lamp past toch niet bij de bank. Hoe kan ik mijn lamp terugsturen?", "Retourneren"),
        ("Wat is de retourtermijn?", "Retourneren"),
        ("Welke betaalmethoden accepteren jullie?", "Betalen"),
        ("Kan ik met PayPal betalen?", "Betalen"),
        ("Is het mogelijk om mijn pakket zelf op te halen?", "Kan ik mijn bestelling afhalen?"),
        ("Ik vroeg me af hoeveel garantie er op een lamp zit.", "Garantie"),
        ("Ik overweeg een lamp te kopen en vroeg me af hoe het zit met de garantie.", "Garantie"),
        ("Mag ik een lamp terugsturen als hij toch niet mooi staat?", "Retourneren"),
        ("Moet ik verzendkosten betalen? Kunnen jullie mij daarbij helpen?", "Verzendkosten"),
        ("What are your opening hours?", "Openingstijden"),
    ],
)
def test_a_question_finds_the_passage_that_answers_it(desk, text, heading):
    assert headings(desk, text) == [heading]


@pytest.mark.parametrize(
    "text",
    [
        "Verzenden jullie ook naar België?",
        "Ik woon in Spanje. Wat zijn de verzendkosten?",
        "ik woon in spanje. wat zijn de verzendkosten?",
        "Wat zijn de verzendkosten? Mijn adres is Meir 1, 2000 Antwerpen, België.",
        "Zijn jullie open? Ik wil op 25 december langskomen.",
        "Wat kost retourneren?",
        "Zijn jullie open op tweede paasdag?",
        "Zijn jullie morgen open?",
        "Verkopen jullie cadeaubonnen?",
        "Hebben jullie cadeaubonnen?",
        "Kan ik met Klarna betalen?",
        "Wat zijn de openingstijden? En is er een lift?",
        "Ik kocht de lamp twee maanden geleden. Hoe kan ik hem retourneren?",
        "Wanneer moet ik betalen?",
        "Wat kost het?",
        "Wat zijn de verzendkosten als ik in België woon?",
        "?",
    ],
)
def test_a_passage_that_only_shares_words_is_no_answer(desk, text):
    assert desk.handover(INTENT, text).reason == "no_knowledge"


@pytest.mark.parametrize(
    "text", ["Wat kost een kast?", "Wat kost een tafel?", "Hoe kan ik mijn kast ruilen?"]
)
def test_what_is_said_of_one_thing_does_not_answer_for_another(desk, text):
    desk.save("knowledge/a.md", "Tafels bezorgen we voor € 20.\n# Montage\nEen kast zetten we gratis op.")
    desk.save("knowledge/b.md", "# Ruilen en service\nKussens kunt u binnen een week ruilen.")

    assert desk.handover(INTENT, text).reason == "no_knowledge"


def test_every_circumstance_must_be_covered(desk):
    desk.save("knowledge/faq.md", "# Openingstijden\nMet kerst zijn we gesloten.")

    assert headings(desk, "Zijn jullie open? Ik kom met kerst.") == ["Openingstijden"]
    assert desk.handover(INTENT, "Zijn jullie open? Ik kom met kerst of pasen.").reason == "no_knowledge"


def test_every_question_in_a_mail_is_answered(desk):
    assert headings(desk, "Wat is de levertijd en wat kost dat?") == ["Levertijd", "Verzendkosten"]


def test_a_follow_up_is_searched_together_with_its_anchor(desk):
    assert headings(desk, "En op zaterdag?", anchor="Wat zijn de openingstijden?") == ["Openingstijden"]


def test_the_reply_quotes_the_passage_whole_and_the_card_names_its_file(desk):
    assert (
        "\n\nU kunt een artikel binnen 30 dagen terugsturen. Meld uw retour aan op "
        "onze site (https://winkel.example/retour). Cadeaubonnen nemen we niet terug.\n\n"
    ) in desk.reply(INTENT, "Hoe werkt retourneren?")
    assert desk.gather(INTENT, "Hoe lang is de garantie?").lines == (
        "Garantie: Op al onze lampen zit 2 jaar garantie. (bron: faq.md)",
    )


def test_a_yes_to_the_headings_question_is_not_said_to_another(desk):
    assert "\n\nAfhalen kan gratis" in desk.reply(INTENT, "Kost afhalen iets?")


def test_passages_that_disagree_go_to_a_person(desk):
    desk.save("knowledge/oud.txt", "Verzendkosten\nVerzending kost € 3,95.")
    assert desk.handover(INTENT, "Wat zijn de verzendkosten?").reason == "knowledge_unclear"


def test_news_joins_the_usual_answer_until_its_last_day(desk):
    desk.save(
        "knowledge/nieuws.md", "## Verbouwing\nGeldig tot en met: 2-3-2027\n\nDeze week zijn we gesloten."
    )
    ask = "Zijn jullie op vrijdag open?"

    assert headings(desk, ask, now=NOW + timedelta(days=1)) == ["Openingstijden", "Verbouwing"]
    assert headings(desk, ask, now=NOW + timedelta(days=2)) == ["Openingstijden"]


def test_a_template_quotes_only_a_passage_in_the_customers_language(desk):
    assert desk.handover(INTENT, "What does shipping cost?").reason == "knowledge_in_other_language"

    desk.save("knowledge/en.md", "# Shipping costs\nShipping costs € 4.95 for a parcel.")
    assert "Shipping costs € 4.95" in desk.reply(INTENT, "What does shipping cost?")
    assert "kost € 4,95" in desk.reply(INTENT, "Wat kost het verzenden?")


@pytest.mark.parametrize(
    "text", ["Hoe werkt retourneren?", "Wat zijn de verzendkosten?", "Wanneer zijn jullie open?"]
)
def test_one_paragraph_without_a_heading_is_enough(desk, text):
    paragraph = (
        "We zijn open van 9:00 tot 17:00 uur. Verzending kost € 4,95. Retourneren kan binnen 30 dagen."
    )
    desk.save("knowledge/faq.md", paragraph)
    assert paragraph in desk.reply(INTENT, text)


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("# Openingstijden\nma-vr: 9:00-17:30\nza: 10:00-16:00", "Zijn jullie op woensdag open?"),
        ("# Retour\nStuur het binnen 14 dagen terug.", "Hoe lang heb ik om te retourneren?"),
        ("Our shop is open from 9am to 5pm.", "What are your opening hours?"),
    ],
)
def test_days_and_times_count_however_they_are_written(desk, written, text):
    desk.save("knowledge/faq.md", written)
    assert written.splitlines()[-1] in desk.reply(INTENT, text)


def test_a_colleague_is_not_given_the_nearest_passages_as_an_answer(desk):
    with pytest.raises(NeedsPerson, match="no_knowledge"):
        desk.gather(INTENT, "Bezorgen we in Duitsland?", address="")
