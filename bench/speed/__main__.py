"""Measures, and prints one Markdown table. The exit status is 1 if a target is missed."""

import argparse
import logging
import sys
import time
import traceback
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module

from bench.speed.table import Row, markdown
from proeftijd.logs import start_logging
from proeftijd.secrets import forget_secrets_in_environment

# Each is a module here, with a function `rows(quick)`.
TARGETS = ("calls", "backlog", "card", "reading", "stats", "mailboxes", "memory", "startup")
DETAILS = ("facts", "sorting", "calibration", "values", "replay", "privacy")


def rows_of(name: str, quick: bool) -> list[Row]:
    start_logging("bench", logging.WARNING)
    return list(import_module(f"bench.speed.{name}").rows(quick))


def measure(name: str, quick: bool) -> list[Row]:
    """In a process of its own, so that none inherits another's memory or caches."""
    began = time.monotonic()
    with ProcessPoolExecutor(1) as process:
        try:
            rows = process.submit(rows_of, name, quick).result()
        except Exception as error:
            traceback.print_exc()
            rows = [Row(name, f"failed: {type(error).__name__}", met=False)]
    print(f"{name} took {time.monotonic() - began:.0f} s", file=sys.stderr)
    return rows


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bench.speed", description=__doc__)
    choices = f"by default {', '.join(TARGETS)}; on request {', '.join(DETAILS)}"
    parser.add_argument("names", nargs="*", metavar="NAME", default=TARGETS, help=choices)
    parser.add_argument("--quick", action="store_true", help="small sizes, for trying a change")
    arguments = parser.parse_args()
    if unknown := set(arguments.names).difference(TARGETS, DETAILS):
        parser.error(f"there is no {min(unknown)}: {choices}")
    forget_secrets_in_environment()  # A real token or database has no business in a measurement.
    rows = [row for name in arguments.names for row in measure(name, arguments.quick)]
    print(markdown(rows))
    if arguments.quick:
        print("\nQuick sizes: the targets are set for the full ones.")
    return any(row.met is False for row in rows)


if __name__ == "__main__":
    sys.exit(main())
