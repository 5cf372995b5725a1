"""How the threads of one process wake each other."""

import threading
from enum import StrEnum


class Work(StrEnum):
    """Each kind has its own workers, and a bell that wakes them."""

    MAIL = "mail"
    POST = "post"
    UPDATE = "update"
    TASKS = "tasks"
    VERIFY = "verify"
    CONFIRM = "confirm"


class Bell:
    """Wakes idle workers. Of the rings that find none, one is kept: a worker may be about to wait."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._rings = self._waiting = 0

    def ring(self, times: int = 1) -> None:
        with self._changed:
            self._rings = min(self._rings + times, self._waiting + 1)
            self._changed.notify(times)

    def wait(self) -> None:
        with self._changed:
            self._waiting += 1
            self._changed.wait_for(lambda: self._rings)
            self._rings -= 1
            self._waiting -= 1
