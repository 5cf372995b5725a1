"""Every text that the team reads, in Dutch and English. The TOML files beside this one form one catalogue."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from core.question import Language


@dataclass(frozen=True)
class Texts:
    language: Language

    def __call__(self, key: str, /, **values: object) -> str:
        return entries()[key][self.language].format(**values)


@cache
def entries() -> dict[str, dict[Language, str]]:
    tables = (
        tomllib.loads(f.read_text("utf-8")) for f in files(__name__).iterdir() if f.name.endswith(".toml")
    )
    return {key: entry for table in tables for key, entry in _flatten(table, "")}


def _flatten(table: dict[str, Any], prefix: str) -> Iterator[tuple[str, dict[Language, str]]]:
    for name, value in table.items():
        if "nl" in value:
            yield prefix + name, value
        else:
            yield from _flatten(value, f"{prefix}{name}.")
