"""Intents and templates, and what a change of model or template will do to the ladder."""

from collections.abc import Iterator
from contextlib import suppress

from bot.agent_client import AgentClient
from bot.drafting import Drafter
from bot.drafting.templates import Template, load_templates
from bot.triage import Sorter
from core.handover import NeedsPerson
from core.ladder import Phase
from proeftijd.folder import Mailbox
from proeftijd.setup.findings import Finding, Level
from storage.peeking import Standing


def intents(mailbox: Mailbox, agent: AgentClient | None) -> Iterator[Finding]:
    Sorter(mailbox.settings, agent=agent)
    yield Finding(Level.OK, f"Sorts into {', '.join(mailbox.settings.intents)}.")


def templates(mailbox: Mailbox) -> Iterator[Finding]:
    settings, folder = mailbox.settings, mailbox.folder / mailbox.settings.wording.templates
    problems = set()
    # One by one as well, because loading them all stops at the first fault.
    for file in (*folder.glob("[!.]*.jinja*"), None):
        try:
            Template(file, settings) if file else load_templates(settings, folder)
        except ValueError as problem:
            problems.add(str(problem))
    for message in sorted(problems):
        yield Finding(
            Level.FAULT, f"The {message}", "Mend the file, or remove it to use the standard wording."
        )
    if not problems:
        yield Finding(Level.OK, "Every template can be filled in.")


def ladder(mailbox: Mailbox, stored: list[Standing], agent: AgentClient | None) -> Iterator[Finding]:
    rungs = [rung for rung in stored if rung.intent in mailbox.settings.intents]
    authors = {}
    with suppress(ValueError, NeedsPerson):  # The checks of templates and model name these.
        drafter = Drafter(mailbox.settings, mailbox.folder, agent)
        authors = {rung.intent: drafter.author(rung.intent) for rung in rungs}
    for intent, phase, author in rungs:
        if intent not in authors:
            yield Finding(
                Level.NOTE, f"Cannot tell whether {intent} keeps its count until the faults are mended."
            )
        elif author in (None, authors[intent]):
            yield Finding(Level.OK, f"{intent} is in {phase.name.title()}, and keeps its count.")
        else:
            fall = "goes from Send back to Suggest, and " if phase is Phase.SEND else ""
            yield Finding(
                Level.WARNING,
                f"At the next start {intent} {fall}begins its count again: "
                "the model, its instructions, the template or wording.formal has changed.",
                "To keep what it has earned, undo that change before you start.",
            )
