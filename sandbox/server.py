"""The loopback HTTP server under every stand-in, and the faults that a test can ask of it."""

import json
import socket
import threading
import time
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self
from urllib.parse import parse_qs, urlsplit

Json = dict[str, Any]
MAX_BODY = 50_000_000


@dataclass(frozen=True)
class Request:
    verb: str
    path: str
    query: Mapping[str, list[str]]
    headers: Message
    body: bytes

    @property
    def bearer(self) -> str:
        return self.headers.get("Authorization", "").removeprefix("Bearer ")

    def arguments(self) -> Json:
        """The query string together with the body, be that JSON or a form."""
        is_json = self.headers.get_content_type() == "application/json"
        form = {} if is_json else parse_qs(self.body.decode(), keep_blank_values=True)
        fields = {name: values[-1] for name, values in {**self.query, **form}.items()}
        return fields | (json.loads(self.body) if is_json and self.body else {})


@dataclass(frozen=True)
class Response:
    status: int = 200
    body: bytes = b""
    headers: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def json(cls, value: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Self:
        json_type = {"Content-Type": "application/json; charset=utf-8"}
        return cls(status, json.dumps(value).encode(), {**json_type, **(headers or {})})


class Hangup(Exception):
    """Close the connection without an answer."""


@dataclass(frozen=True)
class _Fault:
    status: int | None = None
    seconds: float = 0
    hang_up_before: bool = False
    hang_up_after: bool = False
    meanwhile: Callable[[Response], object] | None = None


class Faults:
    """Trouble for the next calls of an API method, in the order in which it was asked for."""

    def __init__(self) -> None:
        self.struck: Counter[str] = Counter()  # Errors and hang-ups so far, by method.
        self._waiting: defaultdict[str, deque[_Fault]] = defaultdict(deque)
        self._lock = threading.Lock()

    def fail(self, method: str, status: int, times: int = 1) -> None:
        self._add(method, _Fault(status=status), times)

    def stall(self, method: str, seconds: float, times: int = 1) -> None:
        self._add(method, _Fault(seconds=seconds), times)

    def drop(self, method: str, times: int = 1, *, carried_out: bool = True) -> None:
        """Close without answering: after carrying the request out, or else before."""
        self._add(method, _Fault(hang_up_before=not carried_out, hang_up_after=carried_out), times)

    def meanwhile(self, method: str, action: Callable[[Response], object]) -> None:
        """Do something after the request was carried out, and before its caller gets the answer."""
        self._add(method, _Fault(meanwhile=action), 1)

    def clear(self) -> None:
        with self._lock:
            self._waiting.clear()

    def around(
        self, method: str, carry_out: Callable[[], Response], failure: Callable[[int], Response]
    ) -> Response:
        with self._lock:
            fault = self._waiting[method].popleft() if self._waiting[method] else _Fault()
            self.struck[method] += bool(fault.status or fault.hang_up_before or fault.hang_up_after)
        if fault.seconds:
            time.sleep(fault.seconds)
        if fault.hang_up_before:
            raise Hangup
        response = failure(fault.status) if fault.status else carry_out()
        if fault.meanwhile:
            fault.meanwhile(response)
        if fault.hang_up_after:
            raise Hangup
        return response

    def _add(self, method: str, fault: _Fault, times: int) -> None:
        with self._lock:
            self._waiting[method].extend([fault] * times)


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, answer: Callable[[Request], Response], port: int) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.answer = answer
        self.connections: set[socket.socket] = set()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: _Server

    def handle(self) -> None:
        self.server.connections.add(self.connection)
        with suppress(ConnectionError, Hangup):
            super().handle()
        self.server.connections.discard(self.connection)

    def respond(self) -> None:
        length = self.headers.get("Content-Length", "0")
        if not length.isdecimal() or int(length) > MAX_BODY:
            self.send_error(413)
            return
        body = self.rfile.read(int(length))
        if len(body) < int(length):
            raise Hangup
        url = urlsplit(self.path)
        response = self.server.answer(
            Request(self.command, url.path, parse_qs(url.query), self.headers, body)
        )
        self.send_response(response.status)
        for name, value in {**response.headers, "Content-Length": str(len(response.body))}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(response.body)

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = respond  # noqa: N815

    def log_message(self, format: str, *args: object) -> None:
        """Stay quiet: each stand-in keeps its own record."""


@contextmanager
def serve(answer: Callable[[Request], Response], port: int = 0) -> Iterator[str]:
    """Answer requests on 127.0.0.1, and give the address, which ends in a slash."""
    with _Server(answer, port) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
            for connection in list(server.connections):
                with suppress(OSError):
                    connection.shutdown(socket.SHUT_RDWR)
