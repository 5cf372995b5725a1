"""`proeftijd doctor`: every check that this host's secrets allow, in one visible order."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

import typer

from bot.agent_client import AgentClient
from bot.facts.layouts import INVOICES, ORDERS
from bot.slack.client import web_client
from core.intents import Route
from proeftijd.folder import Mailbox, load_mailboxes, load_settings, mailbox_folders
from proeftijd.offline.files import printable
from proeftijd.offline.workbench import configured_agent
from proeftijd.secrets import Process, Secret, Secrets
from proeftijd.setup.access import reading, writing
from proeftijd.setup.checks import database, facts, google, model, separation, slack, wording
from proeftijd.setup.findings import Fault, Finding, Level

_COLOURS = {Level.OK: "green", Level.NOTE: "blue", Level.WARNING: "yellow", Level.FAULT: "red"}


class Line(NamedTuple):
    mailbox: str | None
    check: str
    finding: Finding


def doctor(folder: Path, as_json: bool) -> int:
    """Returns the exit status: 1 if anything is at fault."""
    counts, mailbox = Counter[Level](), None
    for line in Examination(folder).lines():
        counts[line.finding.level] += 1
        if as_json:
            print(json.dumps({"mailbox": line.mailbox, "check": line.check} | asdict(line.finding)))
            continue
        if line.mailbox != mailbox:
            typer.secho(f"\n{(mailbox := line.mailbox)}", bold=True)
        _show(line)
    if not as_json:
        typer.secho(f"\nFaults: {counts[Level.FAULT]}. Warnings: {counts[Level.WARNING]}.", bold=True)
    return int(Level.FAULT in counts)


def _show(line: Line) -> None:
    finding = line.finding
    level = typer.style(f"{finding.level:8}", fg=_COLOURS[finding.level])
    typer.echo(f"{level} {line.check:11} {printable(finding.message)}")
    if finding.mend:
        typer.echo(f"{'':20} -> {printable(finding.mend)}")


class Examination:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._secrets = Secrets(folder)
        self._here = separation.processes_here(folder)
        self._running = ExitStack()
        self._agent: AgentClient | None = None
        self._failed: set[str] = set()

    def lines(self) -> Iterator[Line]:
        with self._running:
            yield from self._run(
                None, [("settings", self._settings()), ("secrets", separation.separation(self._folder))]
            )
            mailboxes = list(self._readable_mailboxes())
            yield from self._run(None, self._shared_checks(mailboxes))
            for mailbox in mailboxes:
                if mailbox.address:
                    yield from self._run(mailbox.address, self._mailbox_checks(mailbox))

    def _shared_checks(self, mailboxes: list[Mailbox]) -> Iterator[tuple[str, Iterable[Finding]]]:
        if self._here != {Process.AGENT}:
            yield "database", database.opens(self._secrets)
        if not mailboxes:
            return
        first = next((mailbox for mailbox in mailboxes if mailbox.address), mailboxes[0])
        if Process.BOT in self._here:
            yield "slack_bot", slack.bot_token(self._secrets, first.settings.slack)
            yield "slack_app", slack.app_token(self._secrets, first.settings.slack)
        if self._here != {Process.GATEWAY}:
            yield "model", self._model(first)

    def _mailbox_checks(self, mailbox: Mailbox) -> Iterator[tuple[str, Iterable[Finding]]]:
        settings = mailbox.settings
        if Process.BOT in self._here:
            yield "gmail", google.token(reading(mailbox))
        if self._here != {Process.AGENT}:
            yield "gateway", self._gateway(mailbox)
        if Process.BOT not in self._here:
            return
        if "slack_bot" not in self._failed:
            client = web_client(self._secrets.get(Secret.SLACK_BOT_TOKEN), settings.slack)
            yield "channel", slack.channel(client, settings)
            yield "team", slack.team(client, settings)
        sources = {
            Route.ORDERS: facts.table(mailbox, settings.facts.orders, ORDERS),
            Route.INVOICES: facts.table(mailbox, settings.facts.invoices, INVOICES),
            Route.CALENDAR: facts.calendar(mailbox),
            Route.KNOWLEDGE: facts.knowledge(mailbox),
        }
        for route in dict.fromkeys(intent.route for intent in settings.intents.values()):
            yield route.value, sources[route]
        yield "intents", wording.intents(mailbox, self._agent)
        yield "templates", wording.templates(mailbox)
        if self._agent or "model" not in self._failed:
            stored = database.standings(self._secrets, mailbox.address)
            yield "ladder", wording.ladder(mailbox, stored, self._agent)

    def _settings(self) -> Iterator[Finding]:
        try:
            (load_settings if self._here == {Process.AGENT} else load_mailboxes)(self._folder)
        except ValueError as error:
            for mistake in str(error).splitlines():
                yield Finding(Level.FAULT, mistake, "Then run doctor again: some checks need the settings.")
        else:
            yield Finding(Level.OK, "The settings can be read.")

    def _readable_mailboxes(self) -> Iterator[Mailbox]:
        for name, folder in mailbox_folders(self._folder).items():
            with suppress(ValueError, OSError):  # The check of the settings names these.
                yield Mailbox(name, folder, load_settings(folder))

    def _model(self, mailbox: Mailbox) -> Iterator[Finding]:
        self._agent = self._running.enter_context(configured_agent(self._folder, mailbox.settings))
        yield from model.answers(self._agent)

    def _gateway(self, mailbox: Mailbox) -> Iterator[Finding]:
        if mailbox.secrets.find(Secret.GMAIL_WRITE_TOKEN):
            yield from google.token(writing(mailbox))
        else:
            message = "There is no writing token here. Without a gateway, every intent stays in Shadow."
            yield Finding(Level.NOTE, message, "When you want one, run `proeftijd connect gateway`.")

    def _run(self, mailbox: str | None, checks: Iterable[tuple[str, Iterable[Finding]]]) -> Iterator[Line]:
        for name, check in checks:
            for finding in _guarded(check):
                if finding.level is Level.FAULT:
                    self._failed.add(name)
                yield Line(mailbox, name, finding)


def _guarded(check: Iterable[Finding]) -> Iterator[Finding]:
    """However one check ends, the next one runs."""
    try:
        yield from check
    except Fault as fault:
        yield fault.finding
    except (ValueError, OSError) as error:
        yield Fault(str(error), "Mend that and run doctor again.").finding
    except Exception as error:  # Its message might quote a secret.
        yield Finding(Level.FAULT, f"The check broke off ({type(error).__name__}).", "Run doctor again.")
