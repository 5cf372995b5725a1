from typing import Annotated

import typer

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]
OneMailbox = Annotated[str | None, typer.Option(help="Only this mailbox, by address or folder name.")]


def quiet_logs() -> None:
    import logging

    from proeftijd.logs import start_logging

    start_logging("command", logging.ERROR)
