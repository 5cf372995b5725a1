"""Everything that one mailbox holds about an address, as text for a person to read."""

from collections.abc import Iterator
from datetime import datetime
from textwrap import indent

from bot.flows.privacy.search import Search
from bot.flows.privacy.traces import strings
from core.catalogue import Texts, entries
from core.ladder import Fate
from core.settings.root import Settings
from storage.tables import Mail, MailKind
from storage.transaction import Transaction


class Dossier:
    def __init__(self, tx: Transaction, settings: Settings) -> None:
        self._tx, self._settings = tx, settings
        self._texts = Texts(settings.company.language)

    def about(self, address: str) -> Iterator[str]:
        """In paragraphs. Of other people's mail it gives only the lines that name the address."""
        tx, texts, search = self._tx, self._texts, Search(address)
        yield _heading(texts("dossier.title", mailbox=tx.mailbox.address, address=address), "=")
        if not search.run(tx):
            yield texts("dossier.nothing")
        if tx.mails.known_contacts([address]):
            yield texts("dossier.contact")
        for mail in tx.privacy.mails_of(address):
            kind = "replied" if mail.kind is MailKind.SENT else "received"
            yield _heading(texts(f"dossier.{kind}", id=mail.id, at=self._moment(mail.received_at)), "-")
            yield "\n".join(self._field(label, value) for label, value in self._fields(mail) if value)
        if lines := [
            line.strip()
            for record in search.mentions
            for text in strings(record.texts)
            for line in text.splitlines()
            if search.traces.is_named_in(line)
        ]:
            yield _heading(texts("dossier.mentions"), "-")
            yield indent("\n".join(dict.fromkeys(lines)), "    ")

    def _fields(self, mail: Mail) -> Iterator[tuple[str, str | None]]:
        tx, text = self._tx, self._tx.mails.text(mail.id)
        intent, why = self._settings.intents.get(mail.intent or ""), f"why.{mail.handover}"
        yield from (("name", text.name), ("subject", text.subject), ("text", text.new_text))
        yield "intent", intent.label(self._texts.language) if intent else mail.intent
        yield "handover", self._texts(why) if why in entries() else mail.handover
        yield "detail", text.detail
        for draft in tx.privacy.drafts_for(mail.id):
            wording = tx.drafts.text(draft.id)
            yield "automatic" if draft.fate is Fate.AUTOMATIC else "draft", wording.text
            yield "facts", "\n".join(wording.facts)
            yield from (("sent", wording.sent), ("feedback", wording.feedback))
        yield from (("lesson", lesson.text) for lesson in tx.privacy.lessons_from([mail.id]))
        yield "closed", self._moment(mail.closed_at) if mail.closed_at else None

    def _field(self, label: str, value: str) -> str:
        value = value.strip()
        return self._texts(f"dossier.{label}") + (
            f":\n{indent(value, '    ')}" if "\n" in value else f": {value}"
        )

    def _moment(self, at: datetime) -> str:
        return f"{at.astimezone(self._settings.company.time_zone):%Y-%m-%d %H:%M}"


def _heading(text: str, rule: str) -> str:
    return f"{text}\n{rule * len(text)}"
