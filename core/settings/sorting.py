from pydantic import Field

from core.settings.section import Section


class SortingSettings(Section):
    """When a mail goes to a person for doubt or for length alone."""

    min_confidence: float = Field(default=0.75, ge=0, le=1)
    max_characters: int = Field(default=4000, ge=100, le=20_000)
