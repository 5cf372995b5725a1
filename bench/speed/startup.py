"""How long the command line and the processes take to start."""

import statistics
import subprocess
from collections.abc import Iterator
from functools import partial

from bench.speed.measuring import milliseconds
from bench.speed.stage import PROEFTIJD, Stage
from bench.speed.table import Row


def rows(quick: bool) -> Iterator[Row]:
    show_help = partial(subprocess.run, [*PROEFTIJD, "--help"], check=True, capture_output=True)
    seconds = statistics.median(milliseconds(show_help) for _ in range(3 if quick else 11)) / 1000
    with Stage() as stage:
        starts = {
            name: milliseconds(partial(stage.start, name)) / 1000 for name in ("bot", "gateway", "agent")
        }
    yield Row(
        "`proeftijd --help`",
        f"{seconds:.2f} s",
        "until at work: " + ", ".join(f"{name} {took:.1f} s" for name, took in starts.items()),
        "under 0.3 s",
        seconds < 0.3,
    )
