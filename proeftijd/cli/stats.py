"""The figures, at the command line."""

from pathlib import Path
from typing import Annotated

import typer

from proeftijd.cli.options import AsJson, OneMailbox, quiet_logs

app = typer.Typer()


@app.command()
def stats(
    context: typer.Context,
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[INTENT] [PERIOD]",
            help="A period is week, month, 30d, 2 weeks, last month or all. By default, 30 days.",
        ),
    ] = None,
    as_json: AsJson = False,
    csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write a row for each day and intent, for Excel.")
    ] = None,
    mailbox: OneMailbox = None,
) -> None:
    """Show how much goes automatically, and what each intent still needs."""
    quiet_logs()
    from proeftijd.stats import show_stats

    show_stats(context.obj, words or [], as_json=as_json, csv=csv, only=mailbox)
