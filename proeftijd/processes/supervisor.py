"""`proeftijd run`: starts the processes, each with only its own secrets, and stops them together."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from secrets import token_urlsafe
from urllib.parse import urlsplit

import structlog

from bot.agent_client import AgentClient
from proeftijd.folder import load_mailboxes
from proeftijd.secrets import Process, Secret, Secrets

log = structlog.get_logger()

BAD_SET_UP = 2  # The exit status that a restart would not mend.
_RESTART_SECONDS = 5
_START_SECONDS = 60
_STOP_SECONDS = 25
# Anything else in the environment might be a secret that we do not know of.
_HARMLESS = {"PATH", "HOME", "LANG", "LC_ALL", "TZ", "TMPDIR", "SYSTEMROOT", "PYTHONPATH", "OPENAI_BASE_URL"}
_HARMLESS |= {"HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "SSL_CERT_FILE", "SSL_CERT_DIR", "REQUESTS_CA_BUNDLE"}


class Child:
    def __init__(self, process: Process, folder: Path, secrets: Mapping[str, str], *arguments: str) -> None:
        self.process = process
        self._command = [
            sys.executable,
            "-P",
            "-m",
            "proeftijd",
            "--folder",
            str(folder),
            process,
            "--supervised",
            *arguments,
        ]
        self._environment = environment_for(process, {**os.environ, **secrets})
        self._start()

    def _start(self) -> None:
        # It stops when its standard input closes, so it cannot outlive us.
        self._running = subprocess.Popen(
            self._command, env=self._environment, stdin=subprocess.PIPE, start_new_session=True
        )
        self._started = time.monotonic()

    def keep_alive(self) -> None:
        status = self._running.poll()
        if status == BAD_SET_UP:
            raise ValueError(f"the {self.process} could not start; its message is above")
        if status is not None and time.monotonic() - self._started > _RESTART_SECONDS:
            log.error("process.restarted", name=self.process, status=status)
            self.stop()
            self._start()

    def ask_to_stop(self) -> None:
        self._running.terminate()

    def stop(self) -> None:
        try:
            self._running.communicate(timeout=_STOP_SECONDS)
        except subprocess.TimeoutExpired:
            self._running.kill()
            self._running.wait()


def environment_for(process: Process, environment: Mapping[str, str]) -> dict[str, str]:
    own = {secret.value for secret in Secret if process in secret.holders}
    return {
        name: value
        for name, value in environment.items()
        if name.partition("__")[0] in own or name.upper() in _HARMLESS
    }


def run(folder: Path, stop: threading.Event) -> None:
    mailboxes, secrets = load_mailboxes(folder), Secrets(folder)
    children: list[Child] = []
    with ExitStack() as running:
        shared = {}
        if secrets.find(Secret.OPENAI_API_KEY):
            shared[Secret.AGENT_TOKEN.value] = token = secrets.find(Secret.AGENT_TOKEN) or token_urlsafe()
            children.append(
                running.enter_context(agent_running(folder, token, mailboxes[0].settings.model.agent_url))
            )
        writes = any(one.secrets.find(Secret.GMAIL_WRITE_TOKEN) for one in mailboxes)
        workers = [Child(process, folder, shared) for process in (Process.BOT, Process.GATEWAY)[: 1 + writes]]
        for child in workers:
            running.callback(child.stop)
        for child in workers:
            running.callback(child.ask_to_stop)
        while not stop.wait(0.2):
            for child in (*children, *workers):
                child.keep_alive()


@contextmanager
def agent_running(folder: Path, token: str, url: str) -> Iterator[Child]:
    """Entered once the agent answers: mail that came before that would all go to a person."""
    if not (port := urlsplit(url).port):
        raise ValueError(f"the agent is started here, so model.agent_url needs a port, unlike {url}")
    child = Child(Process.AGENT, folder, {Secret.AGENT_TOKEN.value: token}, "--port", str(port))
    try:
        client, deadline = AgentClient(url, token, 1), time.monotonic() + _START_SECONDS
        while not client.answers():
            child.keep_alive()
            if time.monotonic() > deadline:
                raise ValueError(f"the agent does not answer at {url}; is that port in use?")
            time.sleep(0.1)
        yield child
    finally:
        child.stop()
