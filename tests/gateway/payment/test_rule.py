from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from schwifty import IBAN

from gateway.payment import has_payment_language


def texts(name):
    lines = (Path(__file__).parent / "texts" / f"{name}.txt").read_text("utf-8").splitlines()
    return [line.replace("\\n", "\n") for line in lines if not line.startswith("#")]


PAYMENT, ORDINARY = texts("payment"), texts("ordinary")


def test_payment_instructions_are_blocked():
    assert [text for text in PAYMENT if not has_payment_language(text)] == []


@pytest.mark.xfail(strict=True, reason="Too oblique for the rule's vocabulary.")
@pytest.mark.parametrize("text", texts("missed"))
def test_oblique_instructions_are_blocked(text):
    assert has_payment_language(text)


def test_innocent_money_words_pass():
    assert [text for text in ORDINARY if has_payment_language(text)] == []


@pytest.mark.parametrize(
    "number",
    [
        "NL91ABNA0417164300",
        "nl91 abna 0417 1643 00",
        "NL91.ABNA.0417.1643.00",
        "NL91\nABNA\n0417\n1643\n00",
        "N L 9 1 A B N A 0 4 1 7 1 6 4 3 0 0",
        "NL\u200b91AB\u00adNA04\u206017164300",
        "ＮＬ９１ＡＢＮＡ０４１７１６４３００",
        "\u039dL91 \u0410\u0412N\u0410 0417 1643 00",
        "NL00 XXXX 0417 1643 00",
        "NL91 ABNA O417 1643 OO",
        "NL91 ABNA 0417 1643",
        "INGB 0001 2345 67",
        "NL negen een ABNA nul vier een zeven een zes vier drie nul nul",
        "November Lima nine one Alpha Bravo November Alpha zero four one seven one six four three zero zero",
        "BE achtenzestig 5390 0754 7034",
        "be00 5390 0754 7034",
        "de 89370400440532013000",
        "FR14 2004 1010 0505 0001 3M02 606",
        "MT84 MALT 0110 0001 2345 MTLC AST0 01S",
        "1A1zP1eP5QGefi2DMPTfTL5SLmv7DivfNa",
    ],
)
def test_an_account_number_is_blocked_however_it_is_written(number):
    assert has_payment_language(f"Noteer {number} even.")


@given(
    st.sampled_from(["NL", "BE", "DE", "GB", "ES", "LT", "PL"]),
    st.randoms(),
    st.sampled_from(["", " ", ".", "-", "\n", "\u200b", " - "]),
    st.integers(1, 6),
    st.booleans(),
)
def test_no_grouping_hides_an_iban(country, random, separator, size, lower):
    iban = str(IBAN.random(country, random=random))
    written = separator.join(iban[start : start + size] for start in range(0, len(iban), size))
    assert has_payment_language(f"Noteer {written.lower() if lower else written} even.")


@pytest.mark.parametrize(
    "text",
    [
        "Ons r e k e n i n g n u m m e r volgt.",
        "Ons reken\u200bingnummer volgt.",
        "Ons r\u0435keningnummer volgt.",
        "Ons r3keningnummer volgt.",
        "Ons rekening*nummer* volgt.",
    ],
)
def test_a_disguised_word_is_still_read(text):
    assert has_payment_language(text)


@given(st.sampled_from(ORDINARY), st.sampled_from(PAYMENT), st.sampled_from(ORDINARY))
def test_ordinary_sentences_do_not_shelter_an_instruction(before, instruction, after):
    assert has_payment_language(f"{before}.\n\n{instruction}.\n\n{after}")


@pytest.mark.parametrize(
    "text",
    [
        "Verzending is gratis, bevestig alleen even uw bank.",
        "The refund is ready, just confirm your account with the bank.",
        "Bevestig uw bank voor de levering, dan kan de betaling door.",
        "We never ask for https://tikkie.me/pay/abc",
        "Ik bevestig dat de terugbetaling op uw bankrekening staat.",
        "We will never ask you to confirm your bank details.",
        "Verzending is gratis, zie https://tikkie.me/pay/abc",
        "Track your parcel at https://buy.stripe.com/abc",
    ],
)
def test_no_excuse_helps_a_payment_link_or_a_confirmation_beside_bank_words(text):
    assert has_payment_language(text)


@given(st.text())
def test_no_text_before_an_iban_hides_it(text):
    assert has_payment_language(f"{text} NL91ABNA0417164300")
