from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from bot.rules import InvalidPhrase, MailRules, PhraseBook, Topic, validate_phrase
from core.catalogue import Texts
from core.lessons import Phrase
from core.question import Question, Turn
from core.sentences import utterances

RULES = MailRules()
_PIECES = [*" .?!\n\r…'-|,#ıİß\u200b\u2028", "...", "nr.", "i.v.m.", "Re:", "NL91", "stort", "terug", "niet"]
ANY_TEXT = st.lists(st.sampled_from(_PIECES) | st.text(max_size=6), max_size=25).map("".join)


@given(ANY_TEXT)
def test_cutting_into_sentences_loses_only_white_space(text):
    assert "".join("".join(utterances(text)).split()) == "".join(text.split())


@given(ANY_TEXT, ANY_TEXT, ANY_TEXT, st.booleans())
def test_nothing_around_it_lets_a_lawyers_mail_pass(subject, noise, earlier, ours):
    text = f"{noise}.\n\nIk schakel mijn advocaat in.\n\n{noise}"
    question = Question(text=text, subject=subject, address="a@b.nl", earlier=(Turn(earlier, ours=ours),))
    assert RULES.stop(question) is not None


@given(ANY_TEXT)
def test_any_phrase_is_refused_with_a_reason_or_can_be_added_and_removed(text):
    added, removed = (Phrase(target=Topic.LEGAL, text=text, added=added) for added in (True, False))
    with suppress(InvalidPhrase):
        validate_phrase(added, PhraseBook({}), [Topic.LEGAL], Texts("nl"))
        assert PhraseBook({}, [added]).phrases(Topic.LEGAL) == [text]
        assert PhraseBook({}, [added, removed]).phrases(Topic.LEGAL) == []
