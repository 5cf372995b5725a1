"""A query on the company's own database."""

from datetime import datetime

from bot.facts.layouts import Layout
from bot.facts.sources.index import Index
from bot.facts.sources.records import LookupFailed, Records
from core.settings.facts import SqlSource
from core.spreadsheets import table_of
from storage.foreign import QueryFailed, read_only_query


class Sql:
    name = "SQL"

    def __init__(self, settings: SqlSource, layout: Layout, url: str | None, timeout: float) -> None:
        self._settings = settings
        self._layout = layout.headed(settings.columns)
        self._url = url
        self._timeout = timeout

    def records_of(self, address: str, now: datetime) -> Records:
        if not self._url:
            raise LookupFailed("no_secret")
        try:
            rows = read_only_query(self._url, self._settings.query, {"email": address}, self._timeout)
        except QueryFailed as error:
            raise LookupFailed("query", error=error) from None
        # Looked up by address once more, so that a careless LIKE or OR shows nobody else's rows.
        table = table_of(rows, self._layout.columns, self._layout.required)
        return Index(table, self._layout, self._settings.day_first).records_of(address, self.name)
