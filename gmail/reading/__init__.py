"""Reading a mail: who wrote it, what is new in it, and whether a machine sent it. Pure."""

from gmail.reading.envelope import read_envelope
from gmail.reading.markup import html_to_text
from gmail.reading.message import bounced_task, read_mail

__all__ = ["bounced_task", "html_to_text", "read_envelope", "read_mail"]
