import pytest

from core.sentences import sentences, utterances


@pytest.mark.parametrize("cut", [sentences, utterances])
@pytest.mark.parametrize(
    "first", ["Waar is bestelling nr. 104200?", "Is dat incl. btw?", "Bijv. naar België."]
)
def test_an_abbreviation_ends_no_sentence(cut, first):
    assert cut(f"{first} Dank u.") == [first, "Dank u."]


def test_a_link_stays_whole_in_a_sentence():
    text = "Zie https://winkel.example/?q=pan voor J. Jansen."
    assert sentences(text) == [text]
