"""The figures, at the command line."""

import typer

app = typer.Typer()
