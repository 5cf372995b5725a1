from pydantic import PositiveInt

from core.settings.section import Section


class PrivacySettings(Section):
    keep_text_days: PositiveInt = 90
