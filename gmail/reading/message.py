"""Reads a whole mail."""

import re
from collections.abc import Sequence

from core.letter import strip_courtesies
from core.mail import TASK_HEADER, Company, Envelope, Mail, UnreadableMail
from gmail.reading import mime
from gmail.reading.envelope import envelope_of, is_from_contact_form
from gmail.reading.headers import Headers
from gmail.reading.history import Split, split_history
from gmail.reading.machine import machine_kind
from gmail.reading.quote_phrases import ANSWERS_BELOW, FORWARD_SUBJECT, REPLY_SUBJECT

_MOST_FORWARDS = 3
_MARKER = re.compile(rf"^[> \t]*+{TASK_HEADER}:\s*+([!-~]{{1,200}})", re.IGNORECASE | re.MULTILINE)


def read_mail(raw: bytes, company: Company, earlier: Sequence[str] = ()) -> Mail:
    """`earlier` are the texts of the thread's earlier mails, oldest first. Raises `UnreadableMail`."""
    try:
        return _read(raw, company, earlier)
    except UnreadableMail:
        raise
    except Exception as error:  # Whatever a library trips over, a person must get the mail.
        raise UnreadableMail(f"the mail is malformed ({type(error).__name__})") from None


def _read(raw: bytes, company: Company, earlier: Sequence[str]) -> Mail:
    headers, message = mime.parse(raw)
    envelope = envelope_of(headers, company)
    content = mime.content_of(message)
    text = _paragraphs(content.texts)
    # A form quotes nothing, though its fields may look like a header block.
    by_form = is_from_contact_form(headers, company) and not envelope.from_us
    split = Split(text) if by_form else split_history(text, earlier)
    own_words = strip_courtesies(split.new)
    passed_on = content.enclosed
    if not envelope.from_us and _points_below(split, own_words, envelope, in_thread=bool(earlier)):
        passed_on = [split.history, *passed_on]
    return Mail(
        envelope=envelope,
        text=_paragraphs([text, *content.enclosed]),
        new_text=split.new,
        body=_paragraphs([own_words, *map(_forwarded_words, passed_on)]),
        has_attachment=content.has_attachment,
        machine=None if by_form else machine_kind(headers, envelope, company, content, split.new),
    )


def bounced_task(raw: bytes) -> str:
    """The task marker of the mail that a bounce returns, or "" if it shows none."""
    try:
        _, message = mime.parse(raw)
        for part in message.walk():
            if part is not message and TASK_HEADER in part:
                return Headers(part.raw_items()).text(TASK_HEADER.lower())
            is_text = not part.is_multipart() and part.get_content_maintype() in ("text", "message")
            if is_text and (marker := _MARKER.search(mime.decoded(part))):
                return marker[1]
    except UnreadableMail:
        pass
    return ""


def _points_below(split: Split, own_words: str, envelope: Envelope, *, in_thread: bool) -> bool:
    """Whether the mail under the new text is part of what the writer has to say."""
    if not split.history:
        return False
    if split.forwarded or FORWARD_SUBJECT.match(envelope.subject):
        return True
    if in_thread:
        return not split.answered_within and bool(ANSWERS_BELOW.search(own_words))
    pasted = not (split.introduced or envelope.references or REPLY_SUBJECT.match(envelope.subject))
    return pasted or not own_words or bool(ANSWERS_BELOW.search(own_words))


def _forwarded_words(text: str) -> str:
    pieces = []
    for _ in range(_MOST_FORWARDS):
        split = split_history(text)
        pieces.append(strip_courtesies(split.new))
        if pieces[-1] and not split.forwarded:
            break
        text = split.history
    return _paragraphs(pieces)


def _paragraphs(texts: Sequence[str]) -> str:
    return "\n\n".join(filter(None, texts))
