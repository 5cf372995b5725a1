"""Commands that set the product up."""

import typer

app = typer.Typer()
