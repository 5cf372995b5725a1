"""Reading a mail, beside the standard library with mail-parser-reply."""

import email
import email.policy
import html
import textwrap
import time
from collections.abc import Callable, Iterator
from email.message import EmailMessage
from functools import partial

from mailparser_reply import EmailReplyParser

from bench.speed.measuring import milliseconds
from bench.speed.table import Row
from core.mail import Company
from gmail.reading import read_mail

PEER = EmailReplyParser(languages=["nl", "en"])
COMPANY = Company(addresses=frozenset({"info@winkel.example"}))
LETTER = """Beste Sanne,

Vorige week heb ik twee lampen besteld, met bestelnummer 10482. Volgens de bevestiging zouden ze \
vrijdag komen, maar ik heb nog niets ontvangen. Kunt u nagaan waar het pakket is?

Met vriendelijke groet,
Jan de Vries
"""
ATTRIBUTION = "Op ma 4 jan 2027 om 10:12 schreef Winkel <info@winkel.example>:"
HOP = "from out.example.nl ([192.0.2.1]) by mx.google.com with ESMTPS id a1; Mon, 4 Jan 2027 01:12:00 -0800"


def mail(text: str, markup: str = "", photos: int = 0) -> bytes:
    message = EmailMessage()
    for _ in range(3):
        message["Received"] = HOP
    message["Authentication-Results"] = (
        "mx.google.com; dkim=pass header.i=@example.nl; spf=pass (google.com: domain of jan@example.nl) "
        "smtp.mailfrom=jan@example.nl; dmarc=pass (p=NONE) header.from=example.nl"
    )
    message["From"], message["To"] = "Jan de Vries <jan@example.nl>", "info@winkel.example"
    message["Subject"], message["Message-ID"] = "Re: Bestelling 10482", "<1@example.nl>"
    message.set_content(text)
    if markup:
        message.add_alternative(markup, subtype="html")
    for _ in range(photos):
        message.add_attachment(bytes(4_000_000), maintype="image", subtype="jpeg", filename="foto.jpg")
    return message.as_bytes()


def gmail_thread(replies: int) -> bytes:
    wrapped = "\n".join(textwrap.fill(line, 72) for line in LETTER.split("\n"))
    letter = "".join(f"<div>{line or '<br>'}</div>" for line in LETTER.split("\n"))
    text, markup = wrapped, letter
    for _ in range(replies):
        text = f"{wrapped}\n{ATTRIBUTION}\n\n" + textwrap.indent(text, "> ", lambda _: True)
        markup = f"{letter}<div>{html.escape(ATTRIBUTION)}</div><blockquote>{markup}</blockquote>"
    return mail(text, markup)


def peer(raw: bytes) -> object:
    body = email.message_from_bytes(raw, policy=email.policy.default).get_body(("plain", "html"))
    return PEER.parse_reply(body.get_content()) if body else None


def best(work: Callable[[], object], within_ms: float) -> float:
    """Of as many runs as fit in that much processor time."""
    times: list[float] = []
    while sum(times) < within_ms:
        times.append(milliseconds(work, time.process_time))
    return min(times)


def rows(quick: bool) -> Iterator[Row]:
    outlook = "Van: Winkel\nVerzonden: maandag 4 januari 2027 10:12\nAan: Jan\nOnderwerp: RE: Bestelling\n\n"
    cases = {
        "a first mail, plain": mail(LETTER),
        "an Outlook reply, plain": mail(f"{LETTER}\n{outlook}{LETTER}"),
        "a Gmail reply, plain and HTML": gmail_thread(1),
        "a Gmail thread of 10": gmail_thread(9),
        "three photos of 4 MB": mail(LETTER, photos=3),
        "a thread of 1 MB": mail(f"{LETTER}\n{outlook}" * 3_000),
        "one line of 200 kB": mail("waar is mijn pakket " * 10_000),
    }
    for name, raw in cases.items():
        readers = partial(read_mail, raw, COMPANY), partial(peer, raw)
        ours, theirs = (best(reader, 200 if quick else 500) for reader in readers)
        yield Row(
            f"Bytes to new text: {name}",
            f"{ours:.2f} ms: {theirs / ours:.1f} × as fast",
            f"the standard library with mail-parser-reply: {theirs:.2f} ms",
            "twice as fast",
            theirs >= 2 * ours,
        )
