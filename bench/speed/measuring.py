"""Clocks, gauges and scratch databases."""

import math
import resource
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager

from bench import postgres
from storage.database import Database, open_database

DATABASES = ("SQLite", "PostgreSQL")


@contextmanager
def empty_database(kind: str) -> Iterator[Database]:
    with postgres.server() if kind == "PostgreSQL" else tempfile.TemporaryDirectory() as place:
        url = place.format("postgres") if kind == "PostgreSQL" else f"sqlite:///{place}/bench.sqlite3"
        with closing(open_database(url, "info@winkel.example")) as database:
            yield database


def milliseconds(work: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> float:
    began = clock()
    work()
    return (clock() - began) * 1000


def percentile(values: Sequence[float], percent: int) -> float:
    """By nearest rank, so it is a value that occurred."""
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]


def spread(times: Sequence[float], percent: int) -> str:
    high, median = percentile(times, percent), percentile(times, 50)
    return f"p{percent} {high:.1f} ms, median {median:.1f} ms, of {len(times)}"


def peak_megabytes(usage: resource.struct_rusage | None = None) -> float:
    """Of this process, unless another's usage is given."""
    peak = (usage or resource.getrusage(resource.RUSAGE_SELF)).ru_maxrss
    return peak * (1 if sys.platform == "darwin" else 1024) / 1e6
