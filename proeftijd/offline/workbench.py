"""The service's sorting and drafting, for a command that stores no mail and no evidence."""

import socket
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from secrets import token_urlsafe

from bot.agent_client import AgentClient
from bot.flows.mail.deciding import Answer, Brain
from bot.flows.mail.routing import Handover
from bot.flows.trust import teaching
from bot.triage import Decision
from core.handover import NeedsPerson
from core.intents import OUT_OF_SCOPE
from core.lessons import Lessons
from core.question import Question
from core.settings.root import Settings
from proeftijd.brain import wire_brain
from proeftijd.folder import Mailbox, load_settings, top_of
from proeftijd.processes.supervisor import agent_running
from proeftijd.secrets import Secret, Secrets
from storage.database import Database, open_database


@dataclass(frozen=True)
class Workbench:
    mailbox: Mailbox
    database: Database  # The service's if that has run from this folder, else one that is thrown away.
    brain: Brain
    lessons: Lessons
    styles: Mapping[str, Sequence[str]]  # By intent.

    @property
    def settings(self) -> Settings:
        return self.mailbox.settings

    def handle(
        self, question: Question, now: datetime, *, with_person: bool = False, signature: str = ""
    ) -> tuple[Decision, Answer | NeedsPerson]:
        decision = self.brain.sorter(self.lessons).sort(question)
        if decision.intent == OUT_OF_SCOPE:
            return decision, NeedsPerson(decision.reason, decision.detail)
        if with_person:
            return decision, NeedsPerson(Handover.THREAD_WITH_PERSON)
        question = replace(question, anchor=decision.anchor)
        return decision, self.brain.answer(
            decision.intent, question, now, style_examples=self.styles[decision.intent], signature=signature
        )


@contextmanager
def workbench(folder: Path, *, use_model: bool = True) -> Iterator[Workbench]:
    is_top = top_of(folder) == folder.resolve()
    mailbox = Mailbox("" if is_top else folder.resolve().name, folder, load_settings(folder))
    with ExitStack() as stack:
        url = mailbox.address and Secrets(top_of(folder)).existing_database_url()
        url = url or f"sqlite:///{stack.enter_context(tempfile.TemporaryDirectory())}/scratch.sqlite3"
        database = stack.enter_context(closing(open_database(url, mailbox.address)))
        with database.read() as tx:
            adopted = tx.lessons.ever_adopted()
            lessons = teaching.for_sorting(adopted, tx.now)
            styles = {name: teaching.for_drafting(adopted, tx.now, name) for name in mailbox.settings.intents}
        agent = stack.enter_context(configured_agent(folder, mailbox.settings)) if use_model else None
        yield Workbench(mailbox, database, wire_brain(mailbox, database, agent), lessons, styles)


@contextmanager
def configured_agent(folder: Path, settings: Settings) -> Iterator[AgentClient | None]:
    """With a model key, an agent of its own. With only an agent token, the one that is running."""
    secrets, model = Secrets(top_of(folder)), settings.model
    if secrets.find(Secret.OPENAI_API_KEY):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            url, token = f"http://127.0.0.1:{probe.getsockname()[1]}", token_urlsafe()
        with agent_running(secrets.folder, token, url):
            yield AgentClient(url, token, model.timeout_seconds)
    else:
        known = secrets.find(Secret.AGENT_TOKEN)
        yield AgentClient(model.agent_url, known, model.timeout_seconds) if known else None
