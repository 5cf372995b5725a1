from pathlib import Path

from pydantic import Field

from core.question import Language
from core.settings.section import Section


class WordingSettings(Section):
    """How the company writes."""

    formal: bool = True  # "u", or "je".
    greeting: dict[Language, str] = Field(default_factory=dict)  # The word before the name.
    closing: dict[Language, str] = Field(default_factory=dict)
    templates: Path = Path("templates")
    max_characters: int = Field(default=2000, ge=100)  # Of a body that the model wrote.
