from tests.bot.facts.conftest import desk, idle_database

__all__ = ["desk", "idle_database"]
