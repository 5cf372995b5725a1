"""Commands that need no account."""

from pathlib import Path
from typing import Annotated

import typer

from proeftijd.cli.options import AsJson, quiet_logs

app = typer.Typer()


@app.command()
def explain(context: typer.Context, files: list[Path], as_json: AsJson = False) -> None:
    """Show how .eml files would be read, sorted and answered."""
    quiet_logs()
    from proeftijd.offline.explain import explain

    raise typer.Exit(explain(context.obj, files, as_json))


@app.command()
def check_reply(files: list[Path], as_json: AsJson = False) -> None:
    """Show whether the gateway would block the replies in text files."""
    quiet_logs()
    from proeftijd.offline.check_reply import check_replies

    raise typer.Exit(check_replies(files, as_json))


@app.command()
def compare(context: typer.Context, draft: Path, sent: Path, as_json: AsJson = False) -> None:
    """Measure a draft (.txt) against the reply that was sent (.eml)."""
    quiet_logs()
    from proeftijd.offline.compare import compare_files

    raise typer.Exit(compare_files(context.obj, draft, sent, as_json))


@app.command()
def evaluate(
    context: typer.Context,
    test: Annotated[Path, typer.Argument(help="A table with the columns text and intent.")],
    examples: Annotated[
        Path | None, typer.Option(help="Learn from this table; its labels are the intents.")
    ] = None,
    predictions: Annotated[
        Path | None, typer.Option(help="Write each row's outcome to this CSV file.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Score the classifier on your own labelled mail."""
    quiet_logs()
    from proeftijd.evaluation.command import run_evaluation
    from proeftijd.folder import load_settings
    from proeftijd.offline.workbench import configured_agent

    settings = load_settings(context.obj)
    with configured_agent(context.obj, settings) as agent:
        run_evaluation(test, examples, predictions, as_json, settings, agent)
