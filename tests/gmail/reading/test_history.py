import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.text import fold_space
from gmail.reading.history import split_history
from tests.gmail.reading.mails import read

NEW = "Het pakket is er nog niet."
OLD = "Uw bestelling is gisteren verzonden en wordt morgen tussen negen en twaalf uur bezorgd."
WINKEL = "Winkel <info@winkel.nl>"
GMAIL = f"Op ma 4 jan 2027 om 10:12 schreef {WINKEL}:"
OUTLOOK = f"Van: {WINKEL}\nVerzonden: maandag 4 januari 2027 10:12\nAan: Jan\nOnderwerp: RE: Bestelling"

ATTRIBUTIONS = [
    GMAIL,
    f"Op 4 jan 2027 om 10:12 heeft {WINKEL} het volgende geschreven:",
    f"Op 04-01-2027 om 10:12 schreef {WINKEL}:",
    "Op 4-1-2027 10:12, Winkel schreef:",
    "info@winkel.nl schreef op 2027-01-04 10:12:",
    f"Op maandag 4 januari 2027 om 10:12:01 CET schreef {WINKEL}:",
    f"On Mon, Jan 4, 2027 at 10:12\u202fAM {WINKEL} wrote:",
    "On 4 Jan 2027, at 10:12, Winkel wrote:",
    f"Am 04.01.2027 um 10:12 schrieb {WINKEL}:",
    f"{WINKEL} schrieb am Mo., 4. Jan. 2027, 10:12:",
    f"{WINKEL} hat am 4. Januar 2027 um 10:12 geschrieben:",
    f"Le lun. 4 janv. 2027 à 10:12, {WINKEL} a écrit :",
    "El lun, 4 ene 2027 a las 10:12, Winkel (<info@winkel.nl>) escribió:",
    f"Il giorno lun 4 gen 2027 alle ore 10:12 {WINKEL} ha scritto:",
    f"Em seg., 4 de jan. de 2027 às 10:12, {WINKEL} escreveu:",
    f"Den mån 4 jan. 2027 kl 10:12 skrev {WINKEL}:",
    f"pon., 4 sty 2027 o 10:12 {WINKEL} napisał(a):",
    "ma 4. tammik. 2027 klo 10.12 Winkel (info@winkel.nl) kirjoitti:",
    f"пн, 4 янв. 2027 г. в 10:12, {WINKEL}:",
    f"2027-01-04 10:12 GMT+01:00 {WINKEL}:",
    f"2027/1/4 {WINKEL}",
    f"2027年1月4日(月) 10:12 {WINKEL}:",
    f"{WINKEL} 于2027年1月4日周一 10:12写道：",
    f"2027년 1월 4일 (월) 오전 10:12, {WINKEL}님이 작성:",
]
BLOCKS = [
    OUTLOOK,
    f"________________________________\n{OUTLOOK}",
    f"-----Oorspronkelijk bericht-----\n{OUTLOOK}",
    OUTLOOK.replace("\n", "\n\n"),
    OUTLOOK.replace("\n", " "),
    "*Van:* Winkel\n*Verzonden:* 4 januari 2027 10:12\n*Aan:* Jan\n*Onderwerp:* Bestelling",
    f"-------- Oorspronkelijk bericht --------\nVan: {WINKEL}\nDatum: 04-01-27 10:12 (GMT+01:00)\nAan: Jan",
    "Date: Mon, 4 Jan 2027 10:12:00 +0100\nSubject: Order\nFrom: info@winkel.nl\nTo: jan@klant.nl",
    "From:\nWinkel\nSent:\n4 January 2027 10:12\nTo:\nJan\nSubject:\nOrder",
    "De : Winkel\nEnvoyé : lundi 4 janvier 2027 10:12\nÀ : Jan\nObjet : Commande",
    "发件人：Winkel\n发送时间：2027年1月4日 10:12\n收件人：Jan\n主题：订单",
    f"________\nSaatja: {WINKEL}\nSaadetud: 4. jaanuar 2027 10:12\nAdressaat: Jan\nTeema: Tellimus",
    "---- Winkel schreef ----",
    ">>> Winkel <info@winkel.nl> 4-1-2027 10:12 >>>",
    "## Reply above this line ##",
    "On Mon, 4 Jan 2027 at 10:12 Winkel\n\n<\nmailto:info@winkel.nl\n> wrote:",
]


@pytest.mark.parametrize("marks", ["> ", ""])
@pytest.mark.parametrize("width", [200, 60, 50, 40])
@pytest.mark.parametrize("attribution", ATTRIBUTIONS)
def test_an_attribution_and_its_quote_are_history_however_wrapped(attribution, width, marks):
    wrapped = textwrap.fill(attribution, width, break_on_hyphens=False)
    assert split_history(f"{NEW}\n{wrapped}\n\n{marks}{OLD}").new == NEW


@pytest.mark.parametrize("block", BLOCKS)
def test_everything_under_a_header_block_is_history(block):
    assert split_history(f"{NEW}\n\n{block}\n\n{OLD}").new == NEW


@pytest.mark.parametrize(
    "html",
    [
        f'<div dir="ltr">{NEW}</div><br><div class="gmail_quote"><div class="gmail_attr">Op ma 4 jan 2027 om '
        f'10:12 schreef Winkel &lt;<a href="#">info@winkel.nl</a>&gt;:<br></div>'
        f"<blockquote>{OLD}</blockquote>",
        f'{NEW}<div><br><blockquote type="cite">Op 4 jan 2027 om 10:12 heeft Winkel het volgende geschreven:'
        f'<br></blockquote></div><blockquote type="cite"><div>\ufeff{OLD}</div></blockquote>',
        f'<p class=MsoNormal>{NEW}<o:p></o:p></p><div style="border-top:solid #E1E1E1 1.0pt">'
        "<p class=MsoNormal><b>Van:</b> Winkel<br><b>Verzonden:</b> maandag 4 januari 2027 10:12<br>"
        f"<b>Aan:</b> Jan</p></div>{OLD}",
        f'<div>{NEW}</div><hr><div id="divRplyFwdMsg"><b>Van:</b> Winkel<br><b>Aan:</b> Jan<br>'
        f"<b>Onderwerp:</b> Bestelling</div><div>{OLD}</div>",
        f'<p>{NEW}</p><div class="moz-cite-prefix">Op 04-01-2027 om 10:12 schreef Winkel:</div>'
        f'<blockquote type="cite"><pre>{OLD}\nGroet</pre></blockquote>',
        f'<div>{NEW}</div><div class="yahoo_quoted"><div>Winkel, maandag</div><div>{OLD}</div></div>',
    ],
    ids=["gmail", "apple", "outlook", "outlook-web", "thunderbird", "yahoo"],
)
def test_html_replies_lose_their_history(html):
    mail = read(html=html)
    assert mail.new_text == NEW
    assert OLD in mail.text


@pytest.mark.parametrize(
    "text",
    [
        f"{GMAIL}\n> Welke maat?\n\nMaat 42.\n\n> Welke kleur?\nblauw\n> Groet",
        f"Maat 42.\n\n{GMAIL}\n> Welke kleur?\n\nblauw",
        f"{GMAIL}\n\nMaat 42.\nblauw\n\n> Welke maat en kleur?",
        "WvD> Welke maat?\nMaat 42.\nWvD> Welke kleur?\nblauw",
    ],
)
def test_answers_between_and_under_quotes_stay(text):
    assert fold_space(split_history(text).new) == "Maat 42. blauw"


def test_the_unmarked_end_of_a_wrapped_quote_is_no_answer():
    assert split_history(f"{NEW}\n\n> {OLD[:70]}\n{OLD[71:]}\n> Groet").new == NEW


def test_a_quote_may_start_on_the_last_line_of_the_reply():
    assert split_history(f"{NEW}{GMAIL} {OLD}").new == NEW


def test_a_list_footer_under_the_quote_is_not_new():
    assert split_history(f"{NEW}\n\n> {OLD}\n\n______\nKlanten mailing list\nklanten@lijst.nl").new == NEW


@pytest.mark.parametrize(
    "text",
    [
        "Op 3 mei 2027 schreef uw collega:\nhet komt morgen\n\nDat klopt niet.",
        "On 3 May 2027 at 10:30 I wrote:\nplease cancel\nNobody answered.",
        "Graag een taxi.\n\nVan: Utrecht\nNaar: Schiphol\nDatum: 3 mei 2027\n\nKan dat?",
        "A quote please.\nFrom: Leeds\nTo: York\nDate: 3 May 2027 10:00\nFor two people.",
        "Wat kost het bij\n> 50 stuks?",
        "Eerste vraag.\n\n--------\n\nTweede vraag.",
        "Op 3 mei 2027 om 10:00 kan het.\nStuur de uitnodiging naar jan@klant.nl\nTot dan:\nJan",
        "Instellingen> Account werkt niet.",
        "Het\norigineel\nis kwijt.",
        "3 mei 2027 verzonden naar:\nHoofdstraat 1\nKlopt dat?",
        "The order was sent on 3 May 2027 at 10:00 and the courier said:\nnobody home\nThat is wrong.",
    ],
)
def test_what_only_resembles_history_stays(text):
    assert split_history(text).new == text


def test_an_earlier_mail_is_recognised_without_any_marks():
    assert read(f"{NEW}\n\n{textwrap.fill(OLD, 30)}", earlier=[OLD]).new_text == NEW


def test_a_mail_that_is_sent_again_is_still_new():
    assert read(OLD, earlier=[OLD]).new_text == OLD


def test_answers_typed_into_an_outlook_quote_are_found_through_the_earlier_mail():
    asked = "Welke maat wilt u hebben?\nEn in welke kleur mag het zijn?"
    below = "Beste Jan,\nWelke maat wilt u hebben?\nMaat 42.\nEn in welke kleur mag het zijn?\nBlauw."
    mail = read(f"Zie hieronder.\n\n{OUTLOOK}\n\n{below}\n\nGroet,\nSanne", earlier=[asked])
    assert fold_space(mail.new_text) == "Zie hieronder. Maat 42. Blauw."


@pytest.mark.parametrize("earlier", [[], ["Welke maat?"]])
def test_announced_answers_are_classified_when_the_earlier_mail_does_not_show_them(earlier):
    text = f"Mijn antwoorden staan in het rood.\n\n{OUTLOOK}\n\nWelke maat? Maat 42."
    assert "Maat 42." in read(text, earlier=earlier).body


@pytest.mark.parametrize(
    ("subject", "forward"),
    [
        ("Vraag", f"---------- Forwarded message ---------\nVan: {WINKEL}\nDate: 4 jan 2027\n\n{OLD}"),
        ("Vraag", f"Begin doorgestuurd bericht:\n\n> Van: {WINKEL}\n> Datum: 4 januari 2027\n>\n> {OLD}"),
        ("Vraag", f"> Begin doorgestuurd bericht:\n>\n> Van: {WINKEL}\n> Datum: 4 januari 2027\n>\n> {OLD}"),
        ("FW: Bestelling", f"{OUTLOOK}\n\n{OLD}"),
    ],
)
def test_a_forward_is_classified_but_is_not_new(subject, forward):
    mail = read(f"Klopt dit?\n\n{forward}", subject=subject)
    assert (mail.new_text, mail.body) == ("Klopt dit?", f"Klopt dit?\n\n{OLD}")


def test_what_a_first_mail_quotes_is_classified():
    assert OLD in read(f"Ik las dit:\n\n> {OLD}\n\nKlopt dat?", subject="Vraag").body


def test_the_history_of_a_reply_is_not_classified():
    assert read(f"Hoi,\n\n{NEW}\n\nGroet,\nJan\n\n{GMAIL}\n> {OLD}").body == NEW


@given(
    st.lists(st.sampled_from([*ATTRIBUTIONS, *BLOCKS, "", ">", "> a", "<", ":", "--"]) | st.text(max_size=30))
)
def test_the_first_paragraph_survives_whatever_follows(lines):
    text = "\n".join([NEW, "", *lines])
    assert split_history(text).new.startswith(NEW)
    assert split_history(text, [OLD, text]).new.startswith(NEW)
