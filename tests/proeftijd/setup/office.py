"""A company's folder, the stand-ins, and a person at a real terminal."""

import json
import os
import re
import sys
import tomllib

import pexpect
import requests
import tomli_w

from proeftijd.secrets import Secret, Secrets
from proeftijd.setup.init import Answers, settings_text

ADDRESS, CHANNEL, ADMIN = "info@winkel.example", "C0REVIEW", "U0SANNE"
ANSWERS = Answers(
    company="De Winkel",
    country="NL",
    language="nl",
    formal=True,
    address=ADDRESS,
    channel=CHANNEL,
    admin="Sanne",
    admin_id=ADMIN,
    allowed_domains=[],
)


class Terminal:
    def __init__(self, folder, arguments):
        environment = {name: os.environ[name] for name in ("PATH", "HOME")} | {
            "BROWSER": "true",  # The test follows the link itself.
            "OAUTHLIB_INSECURE_TRANSPORT": "1",  # The stand-in has no TLS.
            "NO_COLOR": "1",
        }
        command = ["-m", "proeftijd", *arguments]
        self.process = pexpect.spawn(
            sys.executable, command, cwd=folder, env=environment, encoding="utf-8", timeout=120
        )
        self.process.logfile_read = self
        self.screen = ""

    def write(self, text):
        self.screen += text

    def flush(self):
        pass

    def answer(self, question, text=""):
        self.process.expect(re.escape(question) + r"[^\n]*: ")
        self.process.sendline(text)

    def consent(self, *, pasting=False):
        self.process.expect(r"(http://127\S+/consent\S+)\s")
        response = requests.get(self.process.match[1], allow_redirects=not pasting, timeout=30)
        if pasting:
            self.answer("Paste that page's address", "127.0.0.1")
            self.answer("Paste that page's address", response.headers["Location"])

    def finish(self):
        self.process.expect(pexpect.EOF)
        self.process.close()
        assert "Traceback" not in self.screen
        return self.process.exitstatus


class Office:
    def __init__(self, folder, gmail, slack):
        self.folder, self.gmail, self.slack = folder, gmail, slack
        self.secrets = Secrets(folder)
        self.terminals = []

    def type(self, *arguments):
        self.terminals.append(Terminal(self.folder, arguments))
        return self.terminals[-1]

    def configure(self, **tables):
        file = self.folder / "proeftijd.toml"
        settings = tomllib.loads(file.read_text())
        for name, table in tables.items():
            settings[name] = settings.get(name, {}) | table if isinstance(table, dict) else table
        file.write_text(tomli_w.dumps(settings))

    def use_stand_ins(self):
        self.configure(
            gmail={"root_url": self.gmail.url, "poll_seconds": 0.2}, slack={"api_url": self.slack.url}
        )
        (self.folder / "client_secret_1.json").write_text(json.dumps(self.gmail.client_file()))

    def initialise(self):
        (self.folder / "proeftijd.toml").write_text(settings_text(ANSWERS))
        self.use_stand_ins()

    def connect(self):
        self.secrets.store(Secret.SLACK_BOT_TOKEN, self.slack.bot_token)
        self.secrets.store(Secret.SLACK_APP_TOKEN, self.slack.app_token)
        self.grant(Secret.GMAIL_READ_TOKEN, "gmail.readonly")

    def grant(self, secret, *scopes):
        self.secrets.store(secret, json.dumps(self.gmail.grant(*scopes)))
