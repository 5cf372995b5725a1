"""A loopback Gmail, with its consent and token endpoints and Calendar's free/busy."""

from sandbox.gmail.compose import customer_mail
from sandbox.gmail.fake import FakeGmail
from sandbox.gmail.mail import Mail

__all__ = ["FakeGmail", "Mail", "customer_mail"]
