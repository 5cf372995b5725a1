"""Seeding the allowlist with those whom the team has written to."""

from itertools import islice

from rich.progress import track

from bot.flows.mail.contacts import contacts_in
from core.mail import UnreadableMail
from gmail.client import GmailClient
from gmail.errors import NotFound
from gmail.reading import read_mail
from storage.database import Database


def seed_allowlist(gmail: GmailClient, database: Database, most: int) -> int:
    """From the newest `most` sent mails. Stores as it goes, and returns the number of addresses."""
    pages = gmail.pages("messages.list", labelIds=["SENT"])
    ids = list(islice((message["id"] for page in pages for message in page.get("messages", [])), most))
    company, addresses = gmail.company(), set[str]()
    for gmail_id in track(ids, f"Reading {len(ids)} sent mails"):
        try:
            mail = read_mail(gmail.message(gmail_id).raw, company)
        except (NotFound, UnreadableMail):
            continue
        if mail.machine or mail.envelope.task_marker:  # Nobody chose to write to these.
            continue
        addresses.update(mail.envelope.recipients)
        with database.write() as tx:
            tx.mails.add_contacts(contacts_in(mail))
    return len(addresses)
