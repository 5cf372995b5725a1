import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.keywords import STOP_WORDS, keywords, words


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Waar blijft mijn bestelling 1042?", ["blijft", "bestelling", "1042"]),
        ("Café, CAFE en café", ["cafe"]),
        ("Hoe kan ik dat nou weten?", []),
        ("Where is the tv stand?", ["stand"]),
        ("aap noot mies wim zus jet teun vuur", ["aap", "noot", "mies", "wim", "zus", "jet"]),
    ],
)
def test_keywords_say_what_a_text_is_about(text, expected):
    assert keywords(text) == expected


def test_invisible_characters_do_not_split_a_word():
    assert words("advo\u00adcaat pri\u200bvacy") == ["advocaat", "privacy"]


def test_every_stop_word_is_spelled_as_words_come_out():
    assert all(words(word) == [word] for word in STOP_WORDS)


@given(st.text())
def test_keywords_are_few_distinct_and_telling(text):
    found = keywords(text)
    assert len(found) == len(set(found)) <= 6
    assert all(len(word) >= 3 and word not in STOP_WORDS for word in found)
