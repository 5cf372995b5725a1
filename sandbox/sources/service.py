from abc import ABC, abstractmethod
from contextlib import ExitStack
from typing import Self

from sandbox.server import Faults, Request, Response, serve


class Service(ABC):
    """Listens at `url` while it is entered. Faults go by the one method "request"."""

    url: str

    def __init__(self) -> None:
        self.faults = Faults()
        self.requests: list[Request] = []
        self._running = ExitStack()

    def __enter__(self) -> Self:
        self.url = self._running.enter_context(serve(self._receive))
        return self

    def __exit__(self, *_: object) -> None:
        self._running.close()

    @abstractmethod
    def answer(self, request: Request) -> Response: ...

    @abstractmethod
    def failure(self, status: int) -> Response: ...

    def _receive(self, request: Request) -> Response:
        self.requests.append(request)
        return self.faults.around("request", lambda: self.answer(request), self.failure)
