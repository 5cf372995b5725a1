"""Names as people type them."""

import re

from core.settings.root import Settings
from core.text import fold


def spelling(text: str) -> str:
    return " ".join(re.sub(r"[_`\"']|(?<=\w)-", " ", fold(text)).split())


def intent_names(settings: Settings) -> dict[str, str]:
    """An intent goes by its name and by its labels."""
    return {
        spelling(known): name
        for name, intent in settings.intents.items()
        for known in (intent.label_en, intent.label_nl, name)
    }
