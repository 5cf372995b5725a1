"""A Google Sheet: https://developers.google.com/workspace/sheets/api/reference/rest/v4/spreadsheets.values/get"""

import threading
from datetime import datetime
from time import monotonic
from urllib.parse import quote

from pydantic import BaseModel

from bot.facts.layouts import Layout
from bot.facts.sources.http import fetch, google_session, parse
from bot.facts.sources.index import Index
from bot.facts.sources.records import Records
from bot.facts.sources.secrets import SourceSecrets
from core.settings.facts import SheetSource
from core.spreadsheets import table_of


class _ValueRange(BaseModel):
    values: list[list[object]] = []


class Sheet:
    name = "Google Sheets"

    def __init__(self, settings: SheetSource, layout: Layout, secrets: SourceSecrets, timeout: float) -> None:
        self._settings = settings
        self._layout = layout.headed(settings.columns)
        self._secrets = secrets
        self._timeout = timeout
        self._lock = threading.Lock()
        self._index: Index | None = None
        self._read_at = 0.0

    def records_of(self, address: str, now: datetime) -> Records:
        # Google allows 60 reads a minute, so a burst of mail shares one.
        with self._lock:
            if self._index is None or monotonic() - self._read_at >= self._settings.cache_seconds:
                self._index, self._read_at = self._read(), monotonic()
            return self._index.records_of(address, self.name)

    def _read(self) -> Index:
        sheet = self._settings
        response = fetch(
            google_session(self._secrets),
            "GET",
            f"{sheet.root_url}/v4/spreadsheets/{sheet.spreadsheet}/values/{quote(sheet.range, safe='')}",
            self._timeout,
            # Plain numbers and day counts mean the same in every locale.
            params={"valueRenderOption": "UNFORMATTED_VALUE", "dateTimeRenderOption": "SERIAL_NUMBER"},
        )
        table = table_of(parse(response, _ValueRange).values, self._layout.columns, self._layout.required)
        return Index(table, self._layout, sheet.day_first)
