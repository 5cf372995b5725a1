"""Where a customer appears in the database. It only reads, so that it holds nobody up."""

from collections.abc import Callable
from functools import partial
from typing import Any

from bot.flows.privacy.traces import Traces
from storage.privacy import Record
from storage.tables import MailKind
from storage.transaction import Transaction

# The company's own words. A customer who quotes them does not make them theirs.
_OURS = {
    "knowledge_document",
    "knowledge_passage",
    "draft_text.text",
    "draft_text.grounds",
    "draft_text.facts",
}


class Search:
    def __init__(self, address: str) -> None:
        self.address = address
        self.traces = Traces(address)
        self.mails: set[int] = set()
        self.mentions: list[Record] = []
        self._same_threads: set[int] = set()

    def run(self, tx: Transaction) -> bool:
        """Whether anything is found. A later run still knows the customer's words from an earlier one."""
        mails = tx.privacy.mails_of(self.address)
        for mail in mails:
            self._same_threads.update(other.id for other in tx.mails.in_thread(mail.thread_id))
            if mail.kind is not MailKind.SENT:
                text = tx.mails.text(mail.id)
                self.traces.wrote([text.name, text.subject, text.new_text, text.body])
        self.mails = {mail.id for mail in mails}
        self.mentions = [
            record
            for record in tx.privacy.records()
            if not self._goes_with_its_mail(record) and self.redact(record) != record.texts
        ]
        return bool(mails or self.mentions or tx.mails.known_contacts([self.address]))

    def redact(self, record: Record) -> dict[str, Any]:
        nearby = record.mail_id in self._same_threads or self.traces.is_named_in(record.texts)

        def clean(column: str, text: str) -> str:
            text = self.traces.without_address(text)  # First, while the name in it is still whole.
            is_ours = record.table in _OURS or f"{record.table}.{column}" in _OURS
            return text if is_ours else self.traces.without_quotations(text, nearby=nearby)

        return {column: _each(partial(clean, column), value) for column, value in record.texts.items()}

    def _goes_with_its_mail(self, record: Record) -> bool:
        return record.mail_id in self.mails and record.table in ("mail_text", "draft_text", "lesson")


def _each(clean: Callable[[str], str], value: Any) -> Any:
    match value:
        case str():
            return clean(value)
        case list():
            return [_each(clean, item) for item in value]
        case dict():
            return {key: _each(clean, item) for key, item in value.items()}
        case _:
            return value
