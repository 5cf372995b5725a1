"""The threads of a process: workers that take work as it comes, and jobs that run on a schedule."""

import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, timedelta
from functools import partial
from typing import TypeVar

import structlog
from apscheduler.executors.pool import ThreadPoolExecutor
from apscheduler.schedulers.background import BackgroundScheduler

from core.clock import utc_now
from proeftijd.processes.memory import keep_what_is_loaded
from storage.bells import Bell

log = structlog.get_logger()
T = TypeVar("T")

# Hosts send SIGKILL 30 seconds after SIGTERM.
_FINISH_SECONDS = 20


@dataclass(frozen=True)
class Workers:
    name: str
    count: int
    step: Callable[[], bool | None]  # True if there may be more to do.
    bell: Bell = field(default_factory=Bell)


@dataclass(frozen=True)
class Job:
    name: str
    every_seconds: float
    run: Callable[[], object]
    at_start: bool = True


@dataclass(frozen=True)
class Crew:
    """One mailbox's threads, so that a flood in another cannot take them."""

    mailbox: str
    tick_seconds: float
    workers: Sequence[Workers]
    jobs: Sequence[Job]
    take_turn: Callable[[str, timedelta], bool] = lambda _job, _period: True


@contextmanager
def working(crews: Sequence[Crew]) -> Iterator[None]:
    """On leaving, each thread finishes what it has in hand."""
    keep_what_is_loaded()
    stop = threading.Event()
    pool = ThreadPoolExecutor(sum(len(crew.jobs) for crew in crews))
    scheduler = BackgroundScheduler(
        executors={"default": pool}, timezone=UTC, job_defaults={"misfire_grace_time": None}
    )
    threads = []
    for crew in crews:
        for job in crew.jobs:
            first = utc_now() + timedelta(seconds=0 if job.at_start else job.every_seconds)
            arguments = (crew, job.name, partial(_run, crew, job))
            scheduler.add_job(_guarded, "interval", arguments, seconds=job.every_seconds, next_run_time=first)
        threads += [
            threading.Thread(target=_work, args=(crew, workers, stop), daemon=True)
            for workers in crew.workers
            for _ in range(workers.count)
        ]
    scheduler.start()
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        scheduler.shutdown(wait=False)
        for workers in (workers for crew in crews for workers in crew.workers):
            workers.bell.ring()
        deadline = time.monotonic() + _FINISH_SECONDS
        for thread in threads:
            thread.join(max(0, deadline - time.monotonic()))


def stop_signal() -> threading.Event:
    stop = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stop.set())
    return stop


def _run(crew: Crew, job: Job) -> None:
    """Every process runs the jobs that are on every tick. For the rest, the bots take turns."""
    every_tick = job.every_seconds <= crew.tick_seconds
    if every_tick or crew.take_turn(job.name, timedelta(seconds=job.every_seconds * 0.9)):
        job.run()


def _work(crew: Crew, workers: Workers, stop: threading.Event) -> None:
    """Nobody looks for work until the bell rings. Whoever finds some wakes another."""
    workers.bell.wait()
    while not stop.is_set():
        if _guarded(crew, workers.name, workers.step):
            workers.bell.ring()
        else:
            workers.bell.wait()
    workers.bell.ring()  # The next one has to stop too.


def _guarded(crew: Crew, name: str, work: Callable[[], T]) -> T | None:
    """A database restart or an outage must not end a thread. Leases bring back what was in hand."""
    with structlog.contextvars.bound_contextvars(mailbox=crew.mailbox):
        try:
            return work()
        except Exception as error:
            log.error(f"{name}.failed", exc_info=error)
            return None
