"""The bots and gateways, and a host that starts them again whenever they die."""

import os
import re
import subprocess
import sys
import threading
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Self

ROLES = ("bot", "gateway")
_SOURCE = Path(__file__).parents[2]


class Fleet:
    def __init__(self, folder: Path, each: int, without: Sequence[str]) -> None:
        self.each = each
        self.kills: Counter[str] = Counter()
        self.exits: Counter[str] = Counter()  # By themselves, as when the database is down at the start.
        self._folder = folder
        self._program = ["bench.chaos.unguarded", ",".join(without)] if without else ["proeftijd"]
        self._running: dict[tuple[str, int], subprocess.Popen[bytes]] = {}
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        for role in ROLES:
            for number in range(self.each):
                self._start(role, number)
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            while self._running:
                with self._running.popitem()[1] as process:
                    process.kill()

    def kill(self, role: str, number: int) -> None:
        with self._lock:
            if process := self._running.get((role, number)):
                with process:
                    process.kill()
                self.kills[role] += 1
                self._start(role, number)

    def revive(self) -> None:
        with self._lock:
            for (role, number), process in self._running.items():
                if process.poll() is not None:
                    self.exits[role] += 1
                    self._start(role, number)

    def logged_errors(self) -> set[str]:
        """The names of the exceptions that the processes have logged."""
        logs = (log.read_text("utf-8") for log in self._folder.glob("*.log"))
        return {name for log in logs for name in re.findall(r'"error": "([A-Z]\w+)"', log)}

    def _start(self, role: str, number: int) -> None:
        with (self._folder / f"{role}-{number}.log").open("ab") as log:
            self._running[role, number] = subprocess.Popen(
                [sys.executable, "-m", *self._program, role, "--supervised"],
                cwd=self._folder,
                env=os.environ | {"PYTHONPATH": str(_SOURCE), "OMP_NUM_THREADS": "1"},
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
            )
