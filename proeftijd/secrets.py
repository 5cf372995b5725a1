"""Secrets, and which process may hold each. They come from the environment, or from files in `secrets/`."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, StrEnum
from pathlib import Path


class Process(StrEnum):
    BOT = "bot"
    AGENT = "agent"
    GATEWAY = "gateway"


class Secret(Enum):
    SLACK_BOT_TOKEN = "PROEFTIJD_SLACK_BOT_TOKEN"
    SLACK_APP_TOKEN = "PROEFTIJD_SLACK_APP_TOKEN"
    GMAIL_READ_TOKEN = "PROEFTIJD_GMAIL_READ_TOKEN"
    GMAIL_WRITE_TOKEN = "PROEFTIJD_GMAIL_WRITE_TOKEN"
    OPENAI_API_KEY = "OPENAI_API_KEY"
    AGENT_TOKEN = "PROEFTIJD_AGENT_TOKEN"
    DATABASE_URL = "DATABASE_URL"
    WOOCOMMERCE_KEY = "PROEFTIJD_WOOCOMMERCE_KEY"
    WOOCOMMERCE_SECRET = "PROEFTIJD_WOOCOMMERCE_SECRET"
    SHOPIFY_CLIENT_ID = "PROEFTIJD_SHOPIFY_CLIENT_ID"
    SHOPIFY_CLIENT_SECRET = "PROEFTIJD_SHOPIFY_CLIENT_SECRET"
    SHOPIFY_TOKEN = "PROEFTIJD_SHOPIFY_TOKEN"
    SQL_URL = "PROEFTIJD_SQL_URL"

    @property
    def holders(self) -> set[Process]:
        return {
            Secret.GMAIL_WRITE_TOKEN: {Process.GATEWAY},
            Secret.OPENAI_API_KEY: {Process.AGENT},
            Secret.AGENT_TOKEN: {Process.BOT, Process.AGENT},
            Secret.DATABASE_URL: {Process.BOT, Process.GATEWAY},
        }.get(self, {Process.BOT})


@dataclass(frozen=True)
class Secrets:
    """Those of one folder. For the mailbox in `mailboxes/shop`, a variable's name ends in `__SHOP`."""

    folder: Path
    mailbox: str = ""

    def variable(self, secret: Secret) -> str:
        return (
            f"{secret.value}__{re.sub(r'[^A-Z0-9]', '_', self.mailbox.upper())}"
            if self.mailbox
            else secret.value
        )

    def file(self, secret: Secret) -> Path:
        return self.folder / "secrets" / secret.name.lower()

    def find(self, secret: Secret) -> str | None:
        if value := os.environ.get(self.variable(secret), "").strip():
            return value
        file = self.file(secret)
        if not file.exists():
            return None
        if os.name == "posix" and file.stat().st_mode & 0o077:
            raise ValueError(f"others can read {file}; run: chmod 600 {file}")
        return file.read_text("utf-8-sig").strip() or None

    def get(self, secret: Secret) -> str:
        if value := self.find(secret):
            return value
        raise self.missing(secret)

    def missing(self, secret: Secret) -> ValueError:
        easiest = "" if secret is Secret.AGENT_TOKEN else "; `proeftijd connect` does that for you"
        return ValueError(f"set {self.variable(secret)}, or put it in {self.file(secret)}{easiest}")

    def store(self, secret: Secret, value: str) -> None:
        file = self.file(secret)
        file.parent.mkdir(mode=0o700, exist_ok=True)
        file.touch(mode=0o600)
        file.chmod(0o600)
        file.write_text(value, "utf-8")

    @property
    def sqlite_file(self) -> Path:
        return self.folder.resolve() / "proeftijd.sqlite3"

    @property
    def moved_sqlite_file(self) -> Path:
        return self.sqlite_file.with_name(f"{self.sqlite_file.name}.moved")

    @property
    def sqlite_url(self) -> str:
        return f"sqlite:///{self.sqlite_file}"

    def existing_database_url(self) -> str | None:
        if url := self.find(Secret.DATABASE_URL):
            return url
        if self.sqlite_file.exists():
            return self.sqlite_url
        if self.moved_sqlite_file.exists():  # A new file would start every ladder again, without a word.
            raise ValueError(
                "the database was moved to PostgreSQL; set DATABASE_URL, "
                f"or put it in {self.file(Secret.DATABASE_URL)}"
            )
        return None

    def database_url(self) -> str:
        if url := self.existing_database_url():
            return url
        try:
            self.sqlite_file.touch(mode=0o600)  # It holds mail. SQLite gives its side files the same mode.
        except OSError as error:
            raise ValueError(f"cannot make {self.sqlite_file} ({error.strerror}); set DATABASE_URL") from None
        return self.sqlite_url


def forget_secrets_in_environment() -> None:
    for name in list(os.environ):
        if name.partition("__")[0] in {secret.value for secret in Secret}:
            del os.environ[name]


def foreign_secrets(process: Process, environment: Mapping[str, str]) -> list[str]:
    """The variables that hold a secret which is not for `process`."""
    foreign = {secret.value for secret in Secret if process not in secret.holders}
    return sorted(name for name, value in environment.items() if value and name.partition("__")[0] in foreign)


def refuse_foreign_secrets(process: Process) -> None:
    if names := foreign_secrets(process, os.environ):
        raise ValueError(f"the {process} may not hold {', '.join(names)}; unset it, or use `proeftijd run`")
