"""Questions at the terminal."""

from collections.abc import Callable
from typing import TypeVar

import typer

T = TypeVar("T")


def ask(question: str, read: Callable[[str], T], *, default: str | None = None, hidden: bool = False) -> T:
    """Asks again for as long as `read` raises ValueError, whose message must not quote a hidden answer."""
    while True:
        label = f"{question} (stays hidden)" if hidden else question
        answer = typer.prompt(label, default=default, hide_input=hidden)
        try:
            return read(answer.strip())
        except ValueError as objection:
            warn(str(objection))


def choose(question: str, *choices: str) -> str:
    """The first choice is the default."""

    def read(answer: str) -> str:
        for choice in choices:
            if choice.lower() == answer.lower():
                return choice
        raise ValueError(f"Type {' or '.join(choices)}.")

    return ask(f"{question} ({' or '.join(choices)})", read, default=choices[0])


def agree(question: str, *, default: bool) -> bool:
    def read(answer: str) -> bool:
        if answer.lower() not in ("y", "yes", "j", "ja", "n", "no", "nee"):
            raise ValueError("Type yes or no.")
        return not answer.lower().startswith("n")

    return ask(f"{question} (yes or no)", read, default="yes" if default else "no")


def heading(text: str) -> None:
    typer.secho(f"\n{text}", bold=True)


def done(text: str) -> None:
    typer.secho(f"  {text}", fg="green")


def warn(text: str) -> None:
    typer.secho(f"  {text}", fg="yellow")
