"""Commands that set the product up."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from proeftijd.cli.options import AsJson, OneMailbox, quiet_logs

app = typer.Typer()


class Part(StrEnum):
    SLACK = "slack"
    GMAIL = "gmail"
    GATEWAY = "gateway"
    ALLOWLIST = "allowlist"
    SOURCES = "sources"
    MODEL = "model"


@app.command()
def init(context: typer.Context) -> None:
    """Answer a few questions, and get proeftijd.toml and example files."""
    from proeftijd.setup.init import init

    init(context.obj)


@app.command()
def connect(
    context: typer.Context,
    part: Annotated[Part | None, typer.Argument(help="Do only this, even if it was done before.")] = None,
    mailbox: OneMailbox = None,
    client_file: Annotated[Path | None, typer.Option(help="The OAuth client file from Google Cloud.")] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Give consent on another computer.")
    ] = False,
    sent_mails: Annotated[int, typer.Option(min=1, help="How many sent mails seed the allowlist.")] = 500,
) -> None:
    """Connect Slack, Gmail and, if you like, a language model."""
    quiet_logs()
    from proeftijd.folder import choose_mailboxes, load_mailboxes, top_of
    from proeftijd.setup.access import reading, writing
    from proeftijd.setup.connect import Connector
    from proeftijd.setup.consent import has_browser

    folder = top_of(context.obj)
    chosen = choose_mailboxes(load_mailboxes(folder), mailbox)
    connector = Connector(folder, chosen, client_file, not no_browser and has_browser(), sent_mails)
    match part:
        case None:
            connector.everything()
        case Part.SLACK:
            connector.slack()
        case Part.MODEL:
            connector.model()
        case _:
            step = {
                Part.GMAIL: lambda one: connector.google(reading(one)),
                Part.GATEWAY: lambda one: connector.google(writing(one)),
                Part.ALLOWLIST: connector.allowlist,
                Part.SOURCES: connector.sources,
            }
            for one in chosen:
                step[part](one)
    typer.echo("\nNext, run: proeftijd doctor")


@app.command()
def doctor(context: typer.Context, as_json: AsJson = False) -> None:
    """Check the set-up, and say how to mend it. Changes and posts nothing."""
    quiet_logs()
    from proeftijd.folder import top_of
    from proeftijd.setup.doctor import doctor

    raise typer.Exit(doctor(top_of(context.obj), as_json))
