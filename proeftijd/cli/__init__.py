"""The command line. Each command imports what it needs, so that the others start quickly."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from proeftijd.cli import data, offline, replay, service, setup, stats

app = typer.Typer(
    no_args_is_help=True, add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False
)

for commands in (setup, service, replay, offline, stats, data):
    app.add_typer(commands.app)


def main() -> None:
    # Our matrices are small: a pool of threads for them only costs time and memory.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    try:
        app()
    except (ValueError, OSError) as error:
        from proeftijd.offline.files import cause_of

        print(f"proeftijd: {cause_of(error)}", file=sys.stderr)
        sys.exit(1 if isinstance(error, OSError) else 2)


@app.callback()
def company(
    context: typer.Context,
    folder: Annotated[
        Path, typer.Option(help="The company's folder.", exists=True, file_okay=False)
    ] = Path(),
) -> None:
    """A Slack bot for a shared Gmail inbox that earns the right to send, one intent at a time."""
    context.obj = folder
