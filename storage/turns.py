"""How the threads of one process take turns at the database."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar

_goes_first = ContextVar("goes_first", default=False)


class Turnstile:
    """A lock. Threads queue for it, but one that goes first waits only for the holder and its own kind."""

    def __init__(self) -> None:
        self._queue, self._next_in_line, self._lock = threading.Lock(), threading.Lock(), threading.Lock()

    @contextmanager
    def turn(self) -> Iterator[None]:
        with nullcontext() if _goes_first.get() else self._queue:
            with self._next_in_line:
                self._lock.acquire()
            try:
                yield
            finally:
                self._lock.release()


class Throttle:
    """Lets a few threads in at a time. Hundreds that all want Python's one lock halve the speed."""

    def __init__(self, width: int = 4, patience_seconds: float = 5) -> None:
        self._room = threading.Semaphore(width)
        self._patience = patience_seconds

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Nothing depends on it but speed, so nobody waits for ever."""
        admitted = not _goes_first.get() and self._room.acquire(timeout=self._patience)
        try:
            yield
        finally:
            if admitted:
                self._room.release()


def go_first() -> None:
    """From now on this thread passes the queue at every turnstile: a person is waiting for it."""
    _goes_first.set(True)
