"""Trying the bot on mail from the past."""

from pathlib import Path
from typing import Annotated

import typer

from proeftijd.cli.options import AsJson, quiet_logs

app = typer.Typer()


@app.command()
def replay(
    context: typer.Context,
    source: Annotated[
        Path | None, typer.Argument(help="A Google Takeout .mbox file, or a folder of .eml files.")
    ] = None,
    days: Annotated[
        int | None,
        typer.Option(min=1, max=3650, help="Only the last days: of SOURCE, or of the connected mailbox."),
    ] = None,
    report: Annotated[Path | None, typer.Option(help="Write the report to this .html file.")] = None,
    model: Annotated[bool, typer.Option(help="Use the language model, if there is a key.")] = True,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask before calling the model.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show what the bot would have made of past mail. Sends nothing."""
    quiet_logs()
    from proeftijd.replay.command import Request, run

    request = Request(source=source, days=days, report=report, use_model=model, yes=yes, as_json=as_json)
    raise typer.Exit(run(context.obj, request))
