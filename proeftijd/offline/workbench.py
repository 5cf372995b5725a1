"""The service's sorting and drafting, for a command that stores nothing."""

import socket
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from secrets import token_urlsafe

from bot.agent_client import AgentClient
from bot.flows.mail.deciding import Answer, Brain
from bot.flows.trust import teaching
from bot.triage import Decision
from core.handover import NeedsPerson
from core.intents import OUT_OF_SCOPE
from core.lessons import Lessons
from core.question import Question
from core.settings.root import Settings
from proeftijd.brain import wire_brain
from proeftijd.folder import Mailbox, load_settings
from proeftijd.processes.supervisor import agent_running
from proeftijd.secrets import Secret, Secrets
from storage.database import open_database


@dataclass(frozen=True)
class Workbench:
    settings: Settings
    brain: Brain
    lessons: Lessons

    def handle(self, question: Question, now: datetime) -> tuple[Decision, Answer | NeedsPerson]:
        decision = self.brain.sorter(self.lessons).sort(question)
        if decision.intent == OUT_OF_SCOPE:
            return decision, NeedsPerson(decision.reason, decision.detail)
        return decision, self.brain.answer(decision.intent, replace(question, anchor=decision.anchor), now)


@contextmanager
def workbench(folder: Path) -> Iterator[Workbench]:
    mailbox = Mailbox("", folder, load_settings(folder))
    with ExitStack() as stack:
        scratch = stack.enter_context(tempfile.TemporaryDirectory())
        database = stack.enter_context(closing(open_database(f"sqlite:///{scratch}/knowledge.sqlite3")))
        agent = stack.enter_context(configured_agent(folder, mailbox.settings))
        yield Workbench(mailbox.settings, wire_brain(mailbox, database, agent), _lessons(mailbox))


@contextmanager
def configured_agent(folder: Path, settings: Settings) -> Iterator[AgentClient | None]:
    """With a model key, an agent of its own. With only an agent token, the one that is running."""
    secrets, model = Secrets(folder), settings.model
    if secrets.find(Secret.OPENAI_API_KEY):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            url, token = f"http://127.0.0.1:{probe.getsockname()[1]}", token_urlsafe()
        with agent_running(folder, token, url):
            yield AgentClient(url, token, model.timeout_seconds)
    else:
        known = secrets.find(Secret.AGENT_TOKEN)
        yield AgentClient(model.agent_url, known, model.timeout_seconds) if known else None


def _lessons(mailbox: Mailbox) -> Lessons:
    """What the team has taught the service, if that runs from this folder."""
    if not mailbox.address:
        return Lessons()
    with (
        closing(open_database(Secrets(mailbox.folder).database_url(), mailbox.address)) as database,
        database.read() as tx,
    ):
        return teaching.for_sorting(tx.lessons.ever_adopted(), tx.now)
