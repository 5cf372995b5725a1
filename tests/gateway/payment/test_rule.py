from importlib.resources import files
from pathlib import Path

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from schwifty import IBAN

from gateway.payment import has_payment_language


def texts(folder, name):
    lines = (folder / f"{name}.txt").read_text("utf-8").splitlines()
    return [line.replace("\\n", "\n") for line in lines if line and not line.startswith("#")]


def share_blocked(replies):
    return sum(map(has_payment_language, replies)) / len(replies)


EXAMPLES, UNSEEN = files("gateway.payment") / "examples", Path(__file__).parent / "texts"
PAYMENT, ORDINARY = texts(UNSEEN, "payment"), texts(UNSEEN, "ordinary")


def test_unseen_payment_texts_are_blocked():
    assert share_blocked(PAYMENT) >= 0.95


def test_unseen_ordinary_replies_pass():
    assert share_blocked(ORDINARY) <= 0.1


def test_the_unseen_texts_are_not_trained_on():
    assert not {*PAYMENT, *ORDINARY} & {*texts(EXAMPLES, "payment"), *texts(EXAMPLES, "ordinary")}


def test_the_examples_are_learned():
    assert share_blocked(texts(EXAMPLES, "payment")) >= 0.99
    assert share_blocked(texts(EXAMPLES, "ordinary")) <= 0.01


def test_innocent_sentences_do_not_add_up():
    innocent = [text for text in ORDINARY if not has_payment_language(text)]
    assert not has_payment_language("\n\n".join(innocent))


@pytest.mark.parametrize("text", ["", " \n", "...", "<p></p>", "&#" + "9" * 5000 + ";"])
def test_a_reply_without_words_passes(text):
    assert not has_payment_language(text)


@pytest.mark.parametrize(
    "text",
    [
        "Zie 3SABCD1234567 of JVGL06123456789012345678.",
        "Your parcel number is 4111111111111112.",
        "EXPRESS DELIVERY is on its way.",
        "The meeting is on 12-03-27.",
        "The shirt with the blue stripe is back in stock.",
        "I can confirm that we are closed on the bank holiday.",
        "Ik bevestig dat de bank dinsdag wordt geleverd.",
        "Volg uw pakket op https://shop.example/orders/7fKq2mXw9RtYb4NcV8hLp3ZsD6gJ.",
    ],
)
def test_what_only_resembles_payment_details_passes(text):
    assert not has_payment_language(text)


@pytest.mark.parametrize(
    "link",
    [
        '<a href="https://buy.stripe.com/abc">de foto</a>',
        "[de foto](https://tikkie.me/abc)",
        "https://out.example/?to=https%3A%2F%2F%70aypal.me%2Fjan",
        "https://pay<b></b>pal.me/jan",
        "hxxps://bunq[.]me/jan",
        "bunq punt me slash jan",
    ],
)
def test_a_payment_link_is_blocked_however_it_is_written(link):
    assert has_payment_language(f"Bekijk {link} even.")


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
        "NL 91, daarna ABNA, vervolgens 0417, dan 1643 streepje 00",
        "BE achtenzestig 5390 0754 7034",
        "be00 5390 0754 7034",
        "de 89370400440532013000",
        "FR14 2004 1010 0505 0001 3M02 606",
        "MT84 MALT 0110 0001 2345 MTLC AST0 01S",
        "1A1zP1eP5QGefi2DMPTfTL5SLmv7DivfNa",
        "NL91&nbsp;ABNA&#32;0417&#x20;1643&nbsp;00",
        "NL91%20ABNA%200417%201643%2000",
        "<td>NL91</td><td>AB<!-- -->NA</td><td><span class='x'>0417</span>164300</td>",
        "**NL91** `ABNA` _0417_ 1643 00",
        "\u202e0034617140ANBA19LN\u202c",
        "5555555555554444",
        "3714 496353 98431",
        "**** **** **** 4242",
        "+++090/9337/55493+++",
        "41.71.64.300",
        "20-45-77 / 43018876",
        "DEUTDEFF",
        "7EcDhSYGxXyscszYEp35KHN8vvw3svAuLKTzXwCFLtV",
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
        "Ons reke<b>ningnum</b>mer volgt.",
        "Ons r&#101;keningnumm&#101;r volgt.",
        "<ons rekeningnummer volgt>",
    ],
)
def test_a_disguised_word_is_still_read(text):
    assert has_payment_language(text)


@given(st.sampled_from(ORDINARY), st.sampled_from(PAYMENT), st.sampled_from(ORDINARY))
def test_ordinary_sentences_do_not_shelter_an_instruction(before, instruction, after):
    assume(has_payment_language(instruction))
    assert has_payment_language("\n\n".join([before] * 5 + [instruction] + [after] * 5))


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
