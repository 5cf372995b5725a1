"""A company's folder: its settings, and the mailboxes that they describe."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from core.settings.root import Settings

SETTINGS_FILE = "proeftijd.toml"


@dataclass(frozen=True)
class Mailbox:
    name: str  # Its folder under `mailboxes/`; empty for the one at the top.
    folder: Path
    settings: Settings

    @property
    def address(self) -> str:
        return self.settings.mailbox.address or ""


def load_settings(folder: Path) -> Settings:
    """A folder under `mailboxes/` takes from the top what it does not set itself."""
    folder = folder.resolve()
    table = _read(folder / SETTINGS_FILE)
    if folder.parent.name == "mailboxes":
        shared = _read(folder.parent.parent / SETTINGS_FILE)
        table = _merge({key: value for key, value in shared.items() if key != "mailbox"}, table)
    try:
        return Settings.model_validate(table)
    except ValidationError as error:
        raise ValueError(
            "\n".join(f"{folder / SETTINGS_FILE}: {_explain(one)}" for one in error.errors())
        ) from None


def load_mailboxes(folder: Path) -> list[Mailbox]:
    """Those that the service runs."""
    top = Mailbox("", folder, load_settings(folder))
    others = sorted(file.parent for file in folder.glob(f"mailboxes/*/{SETTINGS_FILE}"))
    mailboxes = [Mailbox(other.name, other, load_settings(other)) for other in others]
    if top.address or not mailboxes:
        mailboxes.insert(0, top)
    for mailbox in mailboxes:
        _require_complete(mailbox)
    for key, values in {
        "mailbox.address": [mailbox.address for mailbox in mailboxes],
        "slack.channel": [mailbox.settings.slack.channel for mailbox in mailboxes],
    }.items():
        if twice := [value for value in values if values.count(value) > 1]:
            raise ValueError(f"two mailboxes have {key} = {twice[0]}; each needs its own")
    return mailboxes


def _require_complete(mailbox: Mailbox) -> None:
    file, settings = (mailbox.folder / SETTINGS_FILE).resolve(), mailbox.settings
    if not file.exists():
        raise ValueError(f"there is no {file}; `proeftijd init` writes one")
    needed = {"mailbox.address": mailbox.address, "slack.channel": settings.slack.channel}
    if missing := [key for key, value in needed.items() if not value]:
        raise ValueError(f"{file}: set {' and '.join(missing)}")
    if not settings.admins:
        raise ValueError(f"{file}: add a [[team]] member with admin = true")


def _read(file: Path) -> dict[str, Any]:
    if not file.exists():
        return {}
    try:
        return tomllib.loads(file.read_text("utf-8-sig"))
    except UnicodeDecodeError:
        raise ValueError(f"{file}: save it as UTF-8") from None
    except tomllib.TOMLDecodeError as error:
        raise ValueError(f"{file}: {error}") from None


def _merge(shared: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    """Tables merge key by key. A mailbox's own list of intents replaces the shared one."""
    tables = {key for key in shared.keys() & own.keys() - {"intents"} if isinstance(shared[key], dict)}
    return shared | own | {key: shared[key] | own[key] for key in tables if isinstance(own[key], dict)}


def _explain(error: ErrorDetails) -> str:
    path = [str(part) for part in error["loc"]]
    key = ".".join(path)
    if error["type"] != "extra_forbidden":
        return f"{key}: {error['msg'].removeprefix('Value error, ')}"
    schema = Settings.model_json_schema()
    known = list(dict.fromkeys(_keys(schema, schema["$defs"], "")))
    same_name = [other for other in known if other.rpartition(".")[2] == path[-1]]
    nearest = get_close_matches(key, same_name or known, n=1, cutoff=0 if same_name else 0.5)
    return f"there is no setting `{key}`" + (f"; did you mean `{nearest[0]}`?" if nearest else "")


def _keys(node: Any, definitions: dict[str, Any], prefix: str) -> Iterator[str]:
    if not isinstance(node, dict):
        return
    node = definitions[node["$ref"].rpartition("/")[2]] if "$ref" in node else node
    for name, child in node.get("properties", {}).items():
        yield prefix + name
        yield from _keys(child, definitions, f"{prefix}{name}.")
    for child in (*node.get("anyOf", ()), *node.get("oneOf", ()), node.get("items")):
        yield from _keys(child, definitions, prefix)
    for child in node.get("patternProperties", {}).values():
        yield from _keys(child, definitions, f"{prefix}NAME.")
