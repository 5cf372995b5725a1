from pydantic import Field

from core.settings.section import Section


class PrivacySettings(Section):
    keep_text_days: int = Field(default=90, ge=1, le=36_500)
    keep_corrections: bool = False  # A corrected intent is learnt from the mail's own text.
