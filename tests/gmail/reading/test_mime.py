import base64
import logging

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.mail import UnreadableMail
from gmail.reading import bounced_task, limits, read_mail
from tests.gmail.reading.mails import COMPANY, message

FROM = b"From: jan@klant.nl\n"


def text_of(headers, body):
    return read_mail(FROM + headers.encode() + b"\n\n" + body, COMPANY).text


@pytest.mark.parametrize(
    ("charset", "text"),
    [("utf-8", "Café €5"), ("iso-2022-jp", "注文"), ("ks_c_5601-1987", "주문")],
)
def test_the_declared_charset_is_read(charset, text):
    kind = f"Content-Type: text/plain; charset={charset}\nContent-Transfer-Encoding: "
    assert text_of(f"{kind}8bit", text.encode(charset)) == text
    assert text_of(f"{kind}BASE64 ", base64.b64encode(text.encode(charset))) == text


@pytest.mark.parametrize("charset", ["us-ascii", "onbekend", "punycode", "hex", "\0", '""'])
def test_a_wrong_charset_reads_as_utf8(charset):
    assert text_of(f"Content-Type: text/plain; charset={charset}", "Café".encode()) == "Café"


def test_outlooks_euro_sign_is_read():
    assert text_of("Content-Type: text/plain; charset=iso-8859-1", b"Caf\xe9 \x805") == "Café €5"


def test_a_stray_byte_in_a_name_does_not_cost_the_address():
    assert (
        read_mail(b"From: Ren\xe9 <rene@klant.nl>\n\nHoi", COMPANY).envelope.customer.address
        == "rene@klant.nl"
    )


def test_a_soft_break_inside_a_word_is_mended():
    assert (
        text_of("Content-Type: text/plain; format=flowed; delsp=yes", b"pak \r\nket  \r\nkwijt")
        == "pakket kwijt"
    )


def test_invisible_characters_are_not_read():
    assert text_of("Subject: a", "advo\u200bcaat\U000e0041 e\u0301".encode()) == "advocaat é"


def test_a_multipart_without_its_boundary_reads_as_text():
    assert text_of("Content-Type: multipart/mixed; boundary=b", b"Hoi") == "Hoi"


@pytest.mark.parametrize(("size", "real"), [(5_000, False), (300_000, True)])
def test_a_logo_is_no_attachment_but_a_pasted_photo_is(size, real):
    mail = message("Hoi", html='Hoi <img src="cid:1">')
    mail.get_payload(1).add_related(bytes(size), "image", "png", cid="<1>", filename="a.png")
    assert read_mail(mail.as_bytes(), COMPANY).has_attachment is real


def test_a_mail_with_phone_photos_is_read_and_attached_text_is_not():
    mail = message("Kapot.")
    mail.add_attachment("geheim", filename="a.txt")
    for _ in range(3):
        mail.add_attachment(bytes(3_000_000), "image", "jpeg", filename="a.jpg")
    found = read_mail(mail.as_bytes(), COMPANY)
    assert (found.text, found.has_attachment) == ("Kapot.", True)


def test_an_attached_mail_is_classified_but_is_not_new():
    mail = message("Zie bijlage.")
    mail.add_attachment(message("Wij dagvaarden u."))
    found = read_mail(mail.as_bytes(), COMPANY)
    assert (found.new_text, found.body) == ("Zie bijlage.", "Zie bijlage.\n\nWij dagvaarden u.")


REFUSED = {
    "empty": lambda: b" \n",
    "not a mail": lambda: b"%PDF-1.7\n\x00\x01",
    "40,000,000 bytes": lambda: FROM + bytes(limits.BYTES.most),
    "lines": lambda: FROM + b"\r" * limits.LINES.most,
    "headers": lambda: FROM + b"X-A: b\n" * 100_000,
    "MIME parts": lambda: FROM + b"Content-Type: multipart/mixed; boundary=b\n\n" + b"--b\n\na\n" * 600,
    "MIME nesting": lambda: FROM + b"Content-Type: message/rfc822\n\n" * 5_000,
    "bytes of text": lambda: FROM + b"\n" + b"a" * (limits.TEXT_BYTES.most + 1),
    "HTML tags": lambda: FROM + b"Content-Type: text/html\n\n" + b"<br>" * (limits.HTML_TAGS.most + 1),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(UnreadableMail, match=cause):
        read_mail(REFUSED[cause](), COMPANY)


def test_reading_logs_nothing_and_writes_nothing(caplog, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    mail = message("Hoi", html="Hoi", subject="Geheim é")
    mail.add_attachment(b"a", "application", "vnd.ms-outlook", filename="geheim.msg")
    with caplog.at_level(logging.DEBUG):
        read_mail(mail.as_bytes(), COMPANY)
    assert not caplog.records
    assert not list(tmp_path.iterdir())


PIECES = [
    *(b"\n", b"\r\n", b"\n\n", b"--b\n", b"--b--\n", b"\xff", b"\x00", b"=?utf-8?b?", b"?=", b"<div>", b"> "),
    *(
        b"Content-Type: ",
        b"multipart/alternative; boundary=b\n",
        b"message/rfc822\n",
        b"text/html",
        b"Subject: ",
    ),
    *(
        b"; charset=",
        b"; charset*=",
        b"; name*0*=",
        b"utf-7",
        b"+2AA-",
        b"''%ff",
        b"message/delivery-status\n",
    ),
    *(b"Content-Transfer-Encoding: ", b"base64\n", b"x-uuencode\n", b"To: ", b"X-Proeftijd-Task: "),
]


@given(st.lists(st.sampled_from(PIECES) | st.binary(max_size=5), max_size=40))
def test_any_bytes_under_a_header_read_as_valid_text(pieces):
    raw = FROM + b"".join(pieces)
    mail = read_mail(raw, COMPANY)
    texts = mail.text + mail.body + mail.envelope.subject + bounced_task(raw)
    assert texts.encode().decode() == texts


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
@pytest.mark.parametrize("shift", [-80, *range(-8, 2), 80])
def test_text_after_a_large_photo_is_read_whole_wherever_the_photo_ends(shift, line_end):
    head = FROM + b"Content-Type: multipart/mixed; boundary=b\n\n--b\nContent-Type: image/jpeg\n\n"
    photo = (head + (b"A" * 76 + b"\n") * 6000).replace(b"\n", line_end)[: 6 * 2**16 + shift]
    words = "\n".join(f"regel {number}" for number in range(30_000))
    mail = read_mail(photo + f"\n--b\n\n{words}\n--b--\n".encode().replace(b"\n", line_end), COMPANY)
    assert (mail.text == words, mail.has_attachment) == (True, True)
