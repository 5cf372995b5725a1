from pydantic import Field

from core.settings.section import Section


class LearningSettings(Section):
    propose_after: int = Field(default=3, ge=2)  # Different customers who got the same edit or answer.
