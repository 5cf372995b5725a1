import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.letter import strip_courtesies
from core.text import fold_space

CONTENT = "Mijn bestelling van vorige week dinsdag is nog steeds niet bezorgd, ook niet bij de buren."
SALUTATIONS = [
    *("Hoi,", "Hallo Sanne!", "Beste Jan de Vries,", "Geachte heer/mevrouw,", "Geachte heer, mevrouw,"),
    *(
        "Geachte dhr. J. van der Berg,",
        "Goedemiddag",
        "Goedemorgen,",
        "Goeiemorgen,",
        "hoi sanne,",
        "Dag Sanne,",
    ),
    *("Beste klantenservice,", "Beste,", "L.S.,", "Dear Sir or Madam,", "Hi there,", "Hi Sanne", "Bonjour,"),
    "Sehr geehrte Damen und Herren,",
]
ENDINGS = [
    "Met vriendelijke groet,\nJan de Vries",
    "Met vriendelijke groet / Kind regards,\n\nJan de Vries\nMedewerker inkoop | "
    "Bakkerij De Korenbloem B.V.\nHoofdstraat 12, 1234 AB Utrecht\nT 030-1234567\nwww.korenbloem.nl",
    *(
        "Groetjes jan",
        "Mvg Jan",
        "Gr. Jan",
        "Groet,\nJan",
        "Alvast bedankt,\nJan",
        "Bedankt en groeten,\nJan",
    ),
    *("Best,\nJan", "Kind regards\nJan", "Mit freundlichen Grüßen\nJan", "-- \nJan de Vries\n06-12345678"),
    *("Verzonden vanaf mijn iPhone", "Verstuurd vanaf mijn iPad", "Sent from my Samsung Galaxy smartphone."),
    "Verzonden vanuit Outlook voor Android<https://aka.ms/a>",
    "Groet,\nJan\n\n______\nDe informatie in dit bericht is vertrouwelijk en uitsluitend bestemd voor de "
    "geadresseerde. Als u dit bericht per abuis ontvangt, verzoeken wij u het te verwijderen.",
    "This email is confidential and intended for the addressee. If you received it in error, delete it.",
    '-- \nYou received this message because you are subscribed to the Google Groups "Support" group.\n'
    "To unsubscribe from this group and stop receiving emails from it, send an email to weg@winkel.nl.",
]
KEPT = [
    *(
        "Bedankt voor de snelle levering.",
        "Bedankt!",
        "Beste prijs die jullie kunnen geven?",
        "Dag 3 zonder pakket.",
    ),
    *(
        "Groeten uit Spanje, waar blijft het?",
        "Doe de groeten aan Sanne.",
        "Woonplaats:\nBest",
        "LG OLED55\nSony A80",
    ),
    "Nieuw adres:\n--\nHoofdstraat 1",
    "Verzonden vanaf mijn oude adres, dus dat klopt niet.",
    "Even dit.\n\nDit bericht is vertrouwelijk: ik ben journalist en de afzender blijft geheim.",
    "De factuur is al weg.\n\nVerzonden via mail.",
    "Dit kreeg ik.\n\nVerzonden met PostNL",
]
AFTERTHOUGHTS = [
    *("P.S. Het adres is gewijzigd.", "PS nieuw adres", "Kan het ook morgen?", "Ordernummer: 10482"),
    *(
        "Pakket kwijt",
        "2x Stoel Oslo",
        "Anders schakel ik een advocaat in.",
        "WAAR BLIJFT HET",
        "Где посылка",
    ),
]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("salutation", SALUTATIONS)
def test_a_salutation_goes(salutation, gap):
    assert strip_courtesies(f"{salutation}{gap}{CONTENT}") == CONTENT


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("ending", ENDINGS)
def test_closing_signature_and_small_print_go(ending, gap):
    assert strip_courtesies(f"{CONTENT}{gap}{ending}") == CONTENT


@pytest.mark.parametrize("text", KEPT)
def test_what_only_resembles_a_courtesy_stays(text):
    assert strip_courtesies(text) == text


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("afterthought", AFTERTHOUGHTS)
def test_what_follows_the_signature_stays(afterthought, gap):
    assert strip_courtesies(f"{CONTENT}\n\nGroet,\nJan{gap}{afterthought}") == f"{CONTENT}\n\n{afterthought}"


@pytest.mark.parametrize(
    ("text", "content"),
    [
        ("Hoi Sanne, waar is mijn pakket? Groetjes Jan", "waar is mijn pakket?"),
        ("Hallo waar is mijn pakket?", "waar is mijn pakket?"),
        ("HALLO PAKKET KWIJT!", "PAKKET KWIJT!"),
        ("Hallo Waar Is Mijn Pakket!", "Waar Is Mijn Pakket!"),
    ],
)
def test_a_question_on_the_greetings_line_stays(text, content):
    assert strip_courtesies(text) == content


@pytest.mark.parametrize(
    "written", ["Winkel\nWij helpen u graag!", "*Winkel* <https://winkel.nl>\nWij helpen u\ngraag!"]
)
def test_the_known_signature_goes_whatever_it_says(written):
    text = f"{CONTENT}\n\nGroet,\nSanne\n{written}\n\nP.S. Tot morgen."
    assert strip_courtesies(text, "Winkel\nWij helpen u graag!") == f"{CONTENT}\n\nP.S. Tot morgen."


def test_the_words_of_the_signature_stay_in_a_sentence():
    text = "Welkom bij De Spaak. De Spaak is morgen open."
    assert strip_courtesies(text, "De Spaak") == text


LINES = st.lists(st.sampled_from([CONTENT, "", *SALUTATIONS, *ENDINGS, *KEPT, *AFTERTHOUGHTS]), max_size=8)


@given(LINES, st.integers(40, 80))
def test_wrapping_changes_only_white_space(lines, width):
    text = "\n".join(lines)
    wrapper = textwrap.TextWrapper(width, break_long_words=False, break_on_hyphens=False)
    wrapped = "\n".join(map(wrapper.fill, text.split("\n")))
    assert fold_space(strip_courtesies(wrapped, "Jan")) == fold_space(strip_courtesies(text, "Jan"))


@given(LINES, LINES)
def test_a_sentence_survives_whatever_surrounds_it(before, after):
    assert CONTENT in strip_courtesies("\n".join([*before, CONTENT, *after]))


@given(st.text())
def test_nothing_is_ever_added(text):
    remaining = iter(text)
    assert all(character in remaining for character in "".join(strip_courtesies(text).split()))


@pytest.mark.parametrize("name", ["De winkel", "jan de boer", "Het team van de fietsenwinkel", "The team"])
def test_a_name_without_capitals_is_part_of_the_closing(name):
    assert strip_courtesies(f"Uw pakket komt morgen.\n\nGroet,\n{name}") == "Uw pakket komt morgen."
