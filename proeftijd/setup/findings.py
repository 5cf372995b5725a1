"""What a check finds."""

from dataclasses import dataclass
from enum import StrEnum


class Level(StrEnum):
    OK = "ok"
    NOTE = "note"
    WARNING = "warning"  # It runs, but not as its owner may expect.
    FAULT = "fault"


@dataclass(frozen=True)
class Finding:
    level: Level
    message: str
    mend: str = ""


class Fault(ValueError):
    """Ends one check. As a ValueError it also makes `connect` ask again."""

    def __init__(self, message: str, mend: str) -> None:
        self.finding = Finding(Level.FAULT, f"{message[:1].upper()}{message[1:].rstrip('.')}.", mend)
        super().__init__(f"{self.finding.message} {mend}")
