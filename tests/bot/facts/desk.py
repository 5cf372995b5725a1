"""A company's folder, and the way from a question to a reply."""

import os
from datetime import UTC, datetime

import pytest
from google.oauth2.credentials import Credentials

from bot.drafting import Drafter
from bot.facts import Gatherer, SourceSecrets
from core.catalogue import entries
from core.handover import NeedsPerson
from core.question import Question
from core.settings.root import Settings

NOW = datetime(2027, 3, 1, 9, tzinfo=UTC)  # A Monday.
ANNA = "anna@example.org"

ORDERS = """\
order,email,status,carrier,tracking,expected
1001,anna@example.org,shipped,PostNL,3SABCD1234567,2027-03-04
1002,bram@example.org,processing,,,
1003,chloe@example.org,delivered,DHL,JVGL0612345,2027-02-20
"""
INVOICES = """\
invoice,email,amount,due,status
F2027-001,anna@example.org,1234.50,2027-03-10,open
F2027-002,bram@example.org,80,2027-02-01,paid
"""


class Desk:
    def __init__(self, folder, database):
        self.folder = folder
        self.database = database
        self.configure()

    def configure(self, secrets=None, **settings):
        self.settings = Settings.model_validate(settings)
        self.gatherer = Gatherer(self.settings, self.folder, self.database, secrets or SourceSecrets())

    def save(self, name, content, at=NOW):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        os.utime(path, (at.timestamp(), at.timestamp()))

    def gather(self, intent, text, address=ANNA, *, now=NOW, taken_slots=(), offered_slots=(), **question):
        return self.gatherer.gather(
            self.settings.intents[intent].route,
            Question(text=text, address=address, **question),
            now=now,
            taken_slots=taken_slots,
            offered_slots=offered_slots,
        )

    def wording(self, intent, text, address=ANNA, *, agent=None, signature="", **question):
        facts = self.gather(intent, text, address, **question)
        asked = Question(text=text, address=address, **question)
        return Drafter(self.settings, self.folder, agent).draft(intent, asked, facts, signature=signature)

    def reply(self, *mail, **options):
        return self.wording(*mail, **options).text

    def handover(self, *mail, **options):
        with pytest.raises(NeedsPerson) as raised:
            self.wording(*mail, **options)
        assert f"why.{raised.value.reason}" in entries()
        return raised.value


def google_secrets(google, *scopes):
    grant = google.grant(*scopes)
    del grant["type"]
    return SourceSecrets(google=Credentials(None, **grant))
