"""Google Sheets' spreadsheets.values.get, for whole sheets."""

import re
import time
from datetime import date
from urllib.parse import unquote

from sandbox.allowance import Allowance
from sandbox.gmail.errors import ApiError
from sandbox.gmail.oauth import Tokens
from sandbox.server import Request, Response
from sandbox.sources.service import Service

_SCOPES = {"spreadsheets.readonly", "spreadsheets", "drive.readonly", "drive"}


class FakeSheets(Service):
    """`spreadsheets` go by id, and hold rows by sheet name. It accepts the tokens of a `FakeGmail`."""

    def __init__(self, tokens: Tokens, reads_a_minute: int = 60) -> None:
        super().__init__()
        self.spreadsheets: dict[str, dict[str, list[list[object]]]] = {}
        self._tokens = tokens
        self._limit = reads_a_minute
        self._reads = Allowance(seconds=60)

    def failure(self, status: int) -> Response:
        return ApiError(status).response

    def answer(self, request: Request) -> Response:
        scopes = self._tokens.scopes_of(request.bearer)
        if scopes is None:
            return self.failure(401)
        if not _SCOPES & {scope.rpartition("/")[2] for scope in scopes}:
            return ApiError(403, "Request had insufficient authentication scopes.", "forbidden").response
        if self._reads.spend(1, limit=self._limit, now=time.monotonic()):
            return self.failure(429)
        path = re.fullmatch(r"/v4/spreadsheets/([^/]+)/values/([^/]+)", request.path)
        if request.verb != "GET" or not path or path[1] not in self.spreadsheets:
            return self.failure(404)
        sheets, asked = self.spreadsheets[path[1]], unquote(path[2])
        name = next(iter(sheets)) if re.fullmatch("[A-Z]+:[A-Z]+", asked) else asked.split("!")[0].strip("'")
        if name not in sheets:
            return ApiError(400, f"Unable to parse range: {asked}").response
        raw = request.arguments().get("valueRenderOption") == "UNFORMATTED_VALUE"
        rows = _trimmed([_trimmed([_render(cell, raw) for cell in row]) for row in sheets[name]])
        return Response.json({"range": asked, "majorDimension": "ROWS"} | ({"values": rows} if rows else {}))


def _render(cell: object, raw: bool) -> object:
    if isinstance(cell, date):
        return (cell - date(1899, 12, 30)).days if raw else f"{cell.month}/{cell.day}/{cell.year}"
    return cell if raw else str(cell)


def _trimmed(cells: list[object]) -> list[object]:
    """Empty cells and rows at the end are left out."""
    while cells and cells[-1] in ("", []):
        cells.pop()
    return cells
