from core.settings.section import Section


class ModelSettings(Section):
    """The agent, and the model behind it."""
