from typing import Annotated

import typer

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]


def quiet_logs() -> None:
    import logging

    from proeftijd.logs import start_logging

    start_logging("command", logging.ERROR)
