"""Gives a mail one intent from a short list, or hands it to a person."""

from bot.triage.decision import Decider, Decision, Reason
from bot.triage.sorter import Sorter

__all__ = ["Decider", "Decision", "Reason", "Sorter"]
