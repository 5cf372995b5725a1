from pydantic import Field

from core.settings.section import Section


class SortingSettings(Section):
    min_confidence: float = Field(default=0.75, ge=0, le=1)
