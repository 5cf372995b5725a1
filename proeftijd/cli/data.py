"""Commands that look after stored data."""

from pathlib import Path
from typing import Annotated

import typer

from proeftijd.cli.options import quiet_logs

app = typer.Typer()

Address = Annotated[str, typer.Argument(help="The customer's email address.")]


@app.command()
def export(
    context: typer.Context,
    address: Address,
    output: Annotated[Path, typer.Option(help="A new file, which only you can read.")] = Path("export.txt"),
) -> None:
    """Write everything that is held about an address to a file."""
    from proeftijd.data import customers

    customers.export(context.obj, address, output)


@app.command()
def erase(
    context: typer.Context,
    address: Address,
    confirm: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="The address again, instead of being asked for it.")
    ] = None,
) -> None:
    """Erase everything about an address. This cannot be undone."""
    from proeftijd.data import customers

    quiet_logs()
    question = "Erasing cannot be undone, and closes the unanswered mails. Type the address again to approve"
    if not customers.erase(context.obj, address, lambda: confirm or typer.prompt(question)):
        raise typer.Exit(1)


@app.command()
def backup(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="A new file, which only you can read.")],
) -> None:
    """Copy the database to one file. The service can keep running."""
    from proeftijd.data import copies

    copies.back_up(context.obj, file)


@app.command()
def move_database(
    context: typer.Context,
    backup: Annotated[
        Path | None,
        typer.Option("--from", help="Restore this backup instead.", exists=True, dir_okay=False),
    ] = None,
) -> None:
    """Move from SQLite to an empty PostgreSQL database, or restore a backup.

    Stop the service first. The target is DATABASE_URL or secrets/database_url. Without either, a move asks
    for the URL, and a restore goes to the folder's SQLite file.
    """
    from proeftijd.data import copies

    if backup:
        copies.restore(context.obj, backup)
    else:
        copies.move_to_postgresql(context.obj, lambda: typer.prompt("PostgreSQL URL", hide_input=True))
