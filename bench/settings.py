import tomllib
from pathlib import Path
from typing import Any

import tomli_w

from proeftijd.folder import SETTINGS_FILE


def change_settings(folder: Path, changes: dict[str, Any]) -> None:
    """A table's other keys stay as they are."""
    file = folder / SETTINGS_FILE
    settings = tomllib.loads(file.read_text("utf-8"))
    for name, value in changes.items():
        settings[name] = settings.get(name, {}) | value if isinstance(value, dict) else value
    file.write_text(tomli_w.dumps(settings), "utf-8")
