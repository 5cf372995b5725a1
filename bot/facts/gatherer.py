from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import assert_never

from bot.facts.invoices import answering_invoices
from bot.facts.knowledge.answers import MOST_TERMS, answering_passages
from bot.facts.knowledge.library import Library
from bot.facts.knowledge.terms import terms
from bot.facts.language import customer_language
from bot.facts.layouts import INVOICES, ORDERS
from bot.facts.meetings import Planner
from bot.facts.orders import answering_orders
from bot.facts.sources.choice import open_source
from bot.facts.sources.records import BadRow, Records, Source
from bot.facts.sources.secrets import SourceSecrets
from bot.facts.statements import Statements
from bot.facts.values import Document, Facts, Passage
from core.catalogue import Texts
from core.handover import NeedsPerson
from core.intents import Route
from core.question import Question
from core.settings.root import Settings
from core.spreadsheets import Unreadable
from storage.database import Database
from storage.knowledge import Knowledge

MAX_QUESTION = 10_000
_CALENDAR = "Google Calendar"


class Gatherer:
    """Safe to share between threads. It reads no source until it is asked."""

    def __init__(self, settings: Settings, folder: Path, database: Database, secrets: SourceSecrets) -> None:
        facts = settings.facts
        self._settings = settings
        self._texts = Texts(settings.company.language)
        self._statements = Statements(settings)
        self._orders = open_source(facts.orders, ORDERS, folder, secrets, facts.timeout_seconds)
        self._invoices = open_source(facts.invoices, INVOICES, folder, secrets, facts.timeout_seconds)
        self._planner = Planner(settings, secrets)
        self._library = Library(folder / facts.knowledge, Knowledge(database), settings.company)

    def gather(
        self,
        route: Route,
        question: Question,
        *,
        now: datetime,
        taken_slots: Collection[datetime] = (),
        offered_slots: Collection[datetime] = (),
    ) -> Facts:
        """Raises `NeedsPerson` if the facts cannot answer the question; `Facts.fit` says how well they do.

        `taken_slots` were offered to other customers. `offered_slots` are those of this mail's own draft:
        they stay while they are free and far enough ahead, even if better ones have come up.
        """
        if len(question.subject) + len(question.text) > MAX_QUESTION:
            raise NeedsPerson("question_too_long")
        # First, because every cue below is Dutch or English.
        language = customer_language(question, self._settings.company.language)
        say, today = self._statements, self._settings.company.day_of(now)
        match route:
            case Route.ORDERS:
                with self._consulting(self._orders.name):
                    records = _own_records(self._orders, question, now)
                    orders, fit = answering_orders(question, records, self._settings, today)
                facts = say.of_orders(orders, records.source, records.fresh)
            case Route.INVOICES:
                with self._consulting(self._invoices.name):
                    records = _own_records(self._invoices, question, now)
                    invoices, fit = answering_invoices(question, records, self._settings, today)
                facts = say.of_invoices(invoices, records.source, records.fresh)
            case Route.CALENDAR:
                with self._consulting(_CALENDAR):
                    slots, fit = self._planner.slots(question, now, taken_slots, offered_slots)
                facts = say.of_slots(slots, _CALENDAR)
            case Route.KNOWLEDGE:
                passages, fit = answering_passages(question, language, self._library, today)
                if fit.doubt and not question.address:  # A colleague's question, which no model will judge.
                    raise NeedsPerson(fit.doubt, fit.words)
                facts = say.of_passages(passages)
            case _:
                assert_never(route)
        return say.qualified(facts, fit)

    def search_knowledge(self, text: str, now: datetime, limit: int = 5) -> list[Passage]:
        """The nearest passages first, for a colleague to judge: they need not answer."""
        self._library.refresh()
        return self._library.search(
            terms(text[:MAX_QUESTION])[:MOST_TERMS], self._settings.company.day_of(now), limit
        )

    def documents(self) -> list[Document]:
        self._library.refresh()
        return self._library.documents()

    @contextmanager
    def _consulting(self, source: str) -> Iterator[None]:
        try:
            yield
        except BadRow as bad:
            cause = bad.cause.explain(self._texts)
            detail = self._texts("fact.in_row", source=bad.source, row=bad.number, cause=cause)
            raise NeedsPerson("unreadable_record", detail) from None
        except Unreadable as failure:
            raise NeedsPerson("lookup_failed", f"{source}: {failure.explain(self._texts)}") from None


def _own_records(source: Source, question: Question, now: datetime) -> Records:
    address = question.address.strip().lower()
    records = source.records_of(address, now) if address else None
    if not records or not records.rows:
        raise NeedsPerson("no_record", source.name)
    for row in records.rows:
        if row.misaligned:
            raise BadRow(records.source, row, Unreadable("misaligned"))
    return records
