from core.settings.section import Section


class WordingSettings(Section):
    """How the company writes."""
