"""Facts into a reply, by a template or by the agent."""

from bot.drafting.drafter import Drafter, Wording

__all__ = ["Drafter", "Wording"]
