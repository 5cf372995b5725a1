"""The real processes, set up for the demo's shop, with the stand-ins around them."""

import random
import socket
import sys
import tempfile
import time
import tomllib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from itertools import cycle
from pathlib import Path
from typing import Any, Self, TypeVar

import psutil
import tomli_w
from sqlmodel import col, func, select

from bench.settings import change_settings
from bot.agent_client import AgentClient
from bot.flows.trust import phases
from core.ladder import Cause, Phase
from proeftijd.demo import set_up_shop
from proeftijd.folder import SETTINGS_FILE, load_settings
from proeftijd.secrets import Secret, Secrets
from sandbox.demo.shop import Kind, Letter, Shop
from sandbox.gmail import FakeGmail
from sandbox.gmail.compose import customer_mail
from sandbox.model import Answer, FakeModel
from sandbox.slack import FakeSlack
from storage import tables
from storage.database import open_databases

T = TypeVar("T")

PROEFTIJD = (sys.executable, "-m", "proeftijd")
_AGENT_TOKEN = "a-token-for-the-stand-ins-only"
_REPLY = "Dank voor het bericht. We hebben het nagekeken, en het is allemaal in orde."
_LIFTED = {
    "gmail": {"units_per_minute": 10**9, "poll_seconds": 1},
    # Each mail keeps a card of its own.
    "slack": {"posts_per_minute": 10**9, "updates_per_minute": 10**9, "digest_from": 10**9},
    "model": {"daily_tokens": 10**12},
}


class Stage:
    """Settings are the defaults, but for `changes`. Without `limits`, quota and rates are lifted."""

    def __init__(
        self,
        *,
        mailboxes: int = 1,
        limits: bool = True,
        with_model: bool = True,
        database_url: str = "",
        **changes: dict[str, Any],
    ) -> None:
        self.gmails = [
            FakeGmail(f"info{n}@panenpollepel.example", quota=6000 if limits else None)
            for n in range(mailboxes)
        ]
        self.gmail = self.gmails[0]
        channels = {f"C0BOX{n}": f"klanten-{n}" for n in range(mailboxes)}
        self.slack = FakeSlack(Shop.team, channels, rate_limits=limits)
        self.model = FakeModel()
        self.model.default = Answer(body=_REPLY)
        self.processes: list[tuple[str, psutil.Popen]] = []
        self._changes = [changes] if limits else [_LIFTED, changes]
        self._secrets = {Secret.DATABASE_URL: database_url}
        if with_model:
            self._secrets |= {Secret.OPENAI_API_KEY: self.model.api_key, Secret.AGENT_TOKEN: _AGENT_TOKEN}
        self._stack = ExitStack()

    def __enter__(self) -> Self:
        self.folder = Path(self._stack.enter_context(tempfile.TemporaryDirectory(prefix="proeftijd-bench-")))
        for stand_in in (*self.gmails, self.slack, self.model):
            self._stack.enter_context(stand_in)
        shop = Shop()
        for number, (gmail, channel) in enumerate(zip(self.gmails, self.slack.channels, strict=True)):
            folder = self.folder / "mailboxes" / str(number) if number else self.folder
            set_up_shop(folder, shop, gmail, self.slack, hold_seconds=300)
            self._configure(folder / SETTINGS_FILE, gmail, channel)
        for secret, value in self._secrets.items():
            Secrets(self.folder).store(secret, value)
        self.settings = load_settings(self.folder)
        addresses = [gmail.address for gmail in self.gmails]
        self.database = open_databases(Secrets(self.folder).database_url(), addresses)[0]
        self._stack.callback(self.database.close)
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def _configure(self, file: Path, gmail: FakeGmail, channel: str) -> None:
        demo = tomllib.loads(file.read_text("utf-8"))
        settings = {name: demo[name] for name in ("company", "team", "on_call", "facts")} | {
            "mailbox": {"address": gmail.address},
            "gmail": {"root_url": gmail.url},
            "slack": {"channel": channel, "api_url": self.slack.url},
            "model": {"base_url": self.model.url, "agent_url": f"http://127.0.0.1:{_free_port()}"},
        }
        file.write_text(tomli_w.dumps(settings), "utf-8")
        for changes in self._changes:
            change_settings(file.parent, changes)

    def start(self, *names: str) -> None:
        """Returns when each is at work. Name the agent first."""
        for name in names:
            log = self.launch(name)
            if name == "agent":
                self.wait("the agent", AgentClient(self.settings.model.agent_url, _AGENT_TOKEN, 1).answers)
            else:
                self.wait(f"the {name}", lambda log=log, name=name: f"{name}.started" in log.read_text())
        self.wait(
            "the first poll", lambda: not self.count(tables.Mailbox, col(tables.Mailbox.cursor).is_(None))
        )

    def launch(self, command: str) -> Path:
        """Returns the file that takes its output."""
        log = self.folder / f"{command}-{len(self.processes)}.log"
        with log.open("w") as output:
            process = psutil.Popen(
                [*PROEFTIJD, "--folder", self.folder, command], stdout=output, stderr=output
            )
        self.processes.append((command, process))
        self._stack.callback(process.wait)
        self._stack.callback(lambda: process.poll() is None and process.kill())
        return log

    def wait(self, what: str, find: Callable[[], T | None], seconds: float = 60, pause: float = 0.05) -> T:
        deadline = time.monotonic() + seconds
        while not (found := find()):
            if time.monotonic() > deadline or any(process.poll() for _, process in self.processes):
                logs = "".join(log.read_text()[-2000:] for log in self.folder.glob("*.log"))
                raise TimeoutError(f"waited in vain for {what}\n{logs}")
            time.sleep(pause)
        return found

    def put_in(self, phase: Phase, *intents: str) -> None:
        with self.database.write() as tx:
            for intent in intents:
                if (rung := tx.ladder.enrol(intent)).phase is not phase:
                    phases.move(tx, self.settings, rung, phase, Cause.EARNED)

    def count(self, table: type, *conditions: Any) -> int:
        """Over all mailboxes."""
        with self.database.engine.connect() as connection:
            return connection.execute(select(func.count()).select_from(table).where(*conditions)).scalar_one()

    def sorted_mails(self) -> int:
        done = col(tables.Mail.stage).in_((tables.Stage.OPEN, tables.Stage.DONE))
        return self.count(tables.Mail, done)

    def stale_cards(self) -> int:
        return self.count(tables.Card, col(tables.Card.due_at).is_not(None))

    def times_of(self, method: str, since: float = 0) -> list[float]:
        """When Gmail or Slack carried out this method, by their own records."""
        calls = [call for call in list(self.gmail.calls) if call.status < 300]
        calls += [call for call in list(self.slack.calls) if not call.error]
        return [call.at for call in calls if call.method == method and call.at >= since]

    def processor_seconds(self) -> float:
        return sum(sum(process.cpu_times()[:2]) for _, process in self.processes)


def letters(*kinds: Kind) -> Iterator[Letter]:
    """Dutch mail without end: these kinds in turn, or else the shop's usual mix."""
    turns = cycle(kinds or [None])
    while True:
        shop = Shop()
        yield from (shop.letter(next(turns), "nl") for _ in range(len(shop.customers) - len(shop.visitors)))


def composed(letter: Letter, gmail: FakeGmail) -> bytes:
    headers = {"Auto-Submitted": "auto-replied"} if letter.kind == "machine" else {}
    return customer_mail(
        letter.customer.sender, letter.subject, letter.text, to=gmail.address, headers=headers
    )


def _free_port() -> int:
    """Below the ports of outgoing connections, one of which could take it before the agent has started."""
    while True:
        with (
            suppress(OSError),
            socket.create_server(("127.0.0.1", random.randrange(10_000, 30_000))) as server,
        ):
            return server.getsockname()[1]
