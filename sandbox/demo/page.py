"""The demo page's server."""

import threading
from collections.abc import Callable
from contextlib import ExitStack
from importlib.resources import files
from pathlib import PurePath
from typing import Self
from urllib.parse import urlsplit

from sandbox.demo import state
from sandbox.demo.actions import Refused, Visitor
from sandbox.demo.shop import Shop
from sandbox.gmail import FakeGmail
from sandbox.server import Json, Request, Response, serve
from sandbox.slack import FakeSlack
from sandbox.slack.workspace import SlackError

Play = Callable[[Callable[[str], None]], object]

_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_POLICY = "default-src 'self'; img-src data:; frame-ancestors 'none'; base-uri 'none'; form-action 'none'"


class DemoPage:
    """`play` runs in the background when the visitor asks, and tells of its progress through its argument."""

    url: str

    def __init__(self, gmail: FakeGmail, slack: FakeSlack, shop: Shop, play: Play, port: int = 0) -> None:
        self._gmail = gmail
        self._slack = slack
        self._shop = shop
        self._play = play
        self._port = port
        self._playing = threading.Lock()
        self._progress = ""
        self._running = ExitStack()
        self._static = {f"/{file.name}": file for file in files(__package__).joinpath("static").iterdir()}
        visitor = Visitor(gmail, slack)
        self._actions = {f"/{name}": getattr(visitor, name) for name in vars(Visitor) if name[0] != "_"}
        self._actions["/play"] = self._start_playing

    def __enter__(self) -> Self:
        self.url = self._running.enter_context(serve(self._answer, self._port))
        return self

    def __exit__(self, *_: object) -> None:
        self._running.close()

    def _answer(self, request: Request) -> Response:
        if not self._is_from_this_page(request):
            return Response(403)
        try:
            return self._act(request) if request.verb == "POST" else self._show(request)
        except Refused as refusal:
            problem = str(refusal)
        except TimeoutError:
            problem = "Proeftijd gaf niet op tijd antwoord."
        except (LookupError, PermissionError, SlackError, TypeError, ValueError) as error:
            problem = f"Dat lukte niet: {error}"
        return Response.json({"problem": problem}, 400)

    def _is_from_this_page(self, request: Request) -> bool:
        """Keeps other sites out, also one whose name has been pointed at this machine."""
        port, host = urlsplit(self.url).port, request.headers.get("Host")
        is_own_origin = request.headers.get("Origin") in (None, f"http://{host}")
        return is_own_origin and host in (f"127.0.0.1:{port}", f"localhost:{port}")

    def _act(self, request: Request) -> Response:
        if request.path not in self._actions or request.headers.get_content_type() != "application/json":
            return Response(404)
        return Response.json(self._actions[request.path](**request.arguments()) or {})

    def _show(self, request: Request) -> Response:
        if request.path == "/cast":
            return Response.json(state.cast(self._shop, self._slack))
        if request.path == "/state":
            return Response.json(self._state(request.arguments()))
        file = self._static.get("/index.html" if request.path == "/" else request.path)
        if file is None:
            return Response(404)
        kind = f"{_TYPES[PurePath(file.name).suffix]}; charset=utf-8"
        return Response(200, file.read_bytes(), {"Content-Type": kind, "Content-Security-Policy": _POLICY})

    def _state(self, asked: Json) -> Json:
        return {
            "slack": state.slack_state(self._slack, asked["user"], asked["channel"], int(asked["messages"])),
            "mail": state.mail_state(
                self._gmail, asked["folder"], asked.get("thread", ""), int(asked["threads"])
            ),
            "playing": self._playing.locked(),
            "progress": self._progress,
        }

    def _start_playing(self) -> None:
        if self._playing.acquire(blocking=False):
            threading.Thread(target=self._play_once, daemon=True).start()

    def _play_once(self) -> None:
        try:
            self._play(self._report)
        except Exception as error:
            self._report(f"Het afspelen is gestopt: {error}")
        finally:
            self._playing.release()

    def _report(self, progress: str) -> None:
        self._progress = progress
