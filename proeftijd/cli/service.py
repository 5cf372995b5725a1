"""Commands that start processes."""

import os
import signal
import sys
import threading
from pathlib import Path
from typing import Annotated

import typer

from proeftijd.cli.options import quiet_logs
from proeftijd.secrets import Process, refuse_foreign_secrets

app = typer.Typer()

Supervised = Annotated[bool, typer.Option("--supervised", hidden=True)]


@app.command()
def demo(
    headless: Annotated[
        bool, typer.Option("--headless", help="Play the weeks without a page, and stop.")
    ] = False,
    export: Annotated[
        Path | None, typer.Option(help="Write mailbox.mbox and slack.jsonl here at the end.")
    ] = None,
) -> None:
    """Try it on an invented webshop. Needs no account or key."""
    from proeftijd.demo import run_demo

    run_demo(headless=headless, export=export)


@app.command()
def run(context: typer.Context) -> None:
    """Start bot, agent and gateway, each with only its own secrets."""
    from proeftijd.logs import start_logging
    from proeftijd.processes import crew, supervisor

    start_logging("run")
    folder = _top(context)
    _be_the_only_run(folder)
    supervisor.run(folder, crew.stop_signal())


@app.command()
def bot(context: typer.Context, supervised: Supervised = False) -> None:
    """Start the bot alone: it reads, sorts, drafts and talks to the team."""
    _become(Process.BOT, supervised)
    from proeftijd.processes.bot import serve

    serve(_top(context))


@app.command()
def agent(
    context: typer.Context,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int | None, typer.Option(help="By default, the port in model.agent_url.")] = None,
    supervised: Supervised = False,
) -> None:
    """Start the agent alone: it talks to the language model."""
    _become(Process.AGENT, supervised)
    from proeftijd.processes.agent import serve

    serve(_top(context), host, port)


@app.command()
def gateway(context: typer.Context, supervised: Supervised = False) -> None:
    """Start the gateway alone: only it writes to Gmail."""
    _become(Process.GATEWAY, supervised)
    from proeftijd.processes.gateway import serve

    serve(_top(context))


@app.command()
def catch_up(
    context: typer.Context,
    days: Annotated[int, typer.Option(min=1, max=3650, help="How far back to look.")] = 30,
) -> None:
    """Sort and draft the unread mail from before the first start. Sends nothing."""
    quiet_logs()
    from proeftijd.catch_up import catch_up

    catch_up(context.obj, days)


@app.command()
def health(context: typer.Context) -> None:
    """Exit with status 0 if all is well, and else say what is not."""
    from proeftijd.health import report_health

    raise typer.Exit(report_health(context.obj))


def _top(context: typer.Context) -> Path:
    """Started in a mailbox's folder, a process would otherwise begin a database of its own there."""
    from proeftijd.folder import top_of

    return top_of(context.obj)


def _be_the_only_run(folder: Path) -> None:
    """Beside a forgotten one with older settings, each would keep restarting the other's counts."""
    if sys.platform == "win32":
        return
    import fcntl

    try:
        fcntl.flock(os.open(folder, os.O_RDONLY), fcntl.LOCK_EX | fcntl.LOCK_NB)  # Held until we exit.
    except BlockingIOError:
        raise ValueError(f"Proeftijd already runs from {folder}; stop that one first, with Ctrl-C") from None
    except OSError:  # A network drive may have no locks.
        return


def _become(process: Process, supervised: bool) -> None:
    from proeftijd.logs import start_logging
    from proeftijd.processes.memory import keep_one_heap

    refuse_foreign_secrets(process)
    keep_one_heap()
    start_logging(process)
    if supervised:
        threading.Thread(target=_stop_with_supervisor, daemon=True).start()


def _stop_with_supervisor() -> None:
    os.read(sys.stdin.fileno(), 1)  # Returns when the supervisor closes the pipe, or dies.
    os.kill(os.getpid(), signal.SIGTERM)
