from core.settings.section import Section


class FactSettings(Section):
    """Where the facts for a reply come from."""
