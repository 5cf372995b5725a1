"""Gives a mail one intent from a short list, or hands it to a person."""

from bot.triage.by_agent import ByAgent
from bot.triage.decision import Classifier, Decider, Decision, Reason
from bot.triage.from_examples import FromExamples
from bot.triage.sorter import Sorter

__all__ = ["ByAgent", "Classifier", "Decider", "Decision", "FromExamples", "Reason", "Sorter"]
