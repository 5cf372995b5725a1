"""Trying the bot on mail from the past."""

import typer

app = typer.Typer()
