"""A company's folder: its settings, and the mailboxes that they describe."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from core.settings.root import Settings
from core.text import decode
from proeftijd.secrets import Secrets
from proeftijd.setup.mistakes import explain_setting, explain_syntax

SETTINGS_FILE = "proeftijd.toml"


@dataclass(frozen=True)
class Mailbox:
    name: str  # Its folder under `mailboxes/`; empty for the one at the top.
    folder: Path
    settings: Settings

    @property
    def address(self) -> str:
        return self.settings.mailbox.address or ""

    @property
    def secrets(self) -> Secrets:
        """Its own: the Gmail tokens and the keys of its fact sources."""
        return Secrets(self.folder, self.name)


def top_of(folder: Path) -> Path:
    """The company's folder, also from a mailbox's folder within it."""
    folder = folder.resolve()
    return folder.parent.parent if folder.parent.name == "mailboxes" else folder


def mailbox_folders(top: Path) -> dict[str, Path]:
    """By name, and the top's own first."""
    files = sorted(top.glob(f"mailboxes/*/{SETTINGS_FILE}*"))
    return {"": top} | {file.parent.name: file.parent for file in files if file.suffix in (".toml", ".txt")}


def load_settings(folder: Path) -> Settings:
    """A folder under `mailboxes/` takes from the top what it does not set itself."""
    file, top_file = folder.resolve() / SETTINGS_FILE, top_of(folder) / SETTINGS_FILE
    table = _read(file)
    if file != top_file:
        shared = _read(top_file)
        _validate(shared, top_file)  # So that a mistake is named with the file that holds it.
        table = _merge({key: value for key, value in shared.items() if key != "mailbox"}, table)
    return _validate(table, file)


def load_mailboxes(folder: Path) -> list[Mailbox]:
    """Those that the service runs."""
    top, *others = (Mailbox(name, own, load_settings(own)) for name, own in mailbox_folders(folder).items())
    mailboxes = [top, *others] if top.address or not others else others
    for mailbox in mailboxes:
        _require_complete(mailbox)
    for key, values in {
        "mailbox.address": [mailbox.address for mailbox in mailboxes],
        "slack.channel": [mailbox.settings.slack.channel for mailbox in mailboxes],
    }.items():
        if twice := [value for value in values if values.count(value) > 1]:
            raise ValueError(f"two mailboxes have {key} = {twice[0]}; each needs its own")
    return mailboxes


def choose_mailboxes(mailboxes: list[Mailbox], wanted: str | None) -> list[Mailbox]:
    """The one with that address or folder name; without a wish, all."""
    chosen = [one for one in mailboxes if not wanted or wanted.lower() in (one.address, one.name.lower())]
    if not chosen:
        known = ", ".join(one.address for one in mailboxes)
        raise ValueError(f"there is no mailbox {wanted}; choose from {known}")
    return chosen


def _require_complete(mailbox: Mailbox) -> None:
    file, settings = (mailbox.folder / SETTINGS_FILE).resolve(), mailbox.settings
    if not file.exists():
        raise ValueError(f"there is no {file}; go to your company's folder, or run `proeftijd init`")
    needed = {"mailbox.address": mailbox.address, "slack.channel": settings.slack.channel}
    if missing := [key for key, value in needed.items() if not value]:
        raise ValueError(f"{file}: set {' and '.join(missing)}")
    if not settings.admins:
        raise ValueError(f"{file}: add a [[team]] member with admin = true")


def _read(file: Path) -> dict[str, Any]:
    if not file.exists():
        if (by_notepad := file.with_name(f"{file.name}.txt")).exists():
            raise ValueError(f"rename {by_notepad} to {file.name}; the editor has added .txt")
        return {}
    text = decode(file.read_bytes())
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise ValueError(f"{file}: {explain_syntax(error, text)}") from None


def _validate(table: dict[str, Any], file: Path) -> Settings:
    try:
        return Settings.model_validate(table)
    except ValidationError as error:
        # Pydantic also calls a list too short when its only entry is wrong.
        causes = [one for one in error.errors() if not (one["type"] == "too_short" and one["input"])]
        lines = (f"{file}: {explain_setting(one, table)}" for one in causes or error.errors())
        raise ValueError("\n".join(lines)) from None


def _merge(shared: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    """Tables merge key by key. A mailbox's own list of intents replaces the shared one."""
    tables = {key for key in shared.keys() & own.keys() - {"intents"} if isinstance(shared[key], dict)}
    return shared | own | {key: shared[key] | own[key] for key in tables if isinstance(own[key], dict)}
