"""Builds the mails that these tests read."""

from email.message import EmailMessage

from core.mail import Company
from gmail.reading import read_mail

COMPANY = Company(
    addresses=frozenset({"info@winkel.nl"}),
    groups=frozenset({"support@winkel.nl"}),
    contact_forms=frozenset({"noreply@formulier.nl"}),
)


def message(text=None, *, html=None, sender="Jan <jan@klant.nl>", subject="Re: Bestelling", headers=None):
    mail = EmailMessage()
    for name, value in {
        "From": sender,
        "To": "info@winkel.nl",
        "Subject": subject,
        **(headers or {}),
    }.items():
        mail[name] = value
    if text is not None:
        mail.set_content(text)
    if html is not None:
        (mail.set_content if text is None else mail.add_alternative)(html, subtype="html")
    return mail


def read(text=None, *, company=COMPANY, earlier=(), **parts):
    return read_mail(message(text, **parts).as_bytes(), company, earlier)
