"""What is true for this sender. Where the facts do not answer the question, a person does."""

from bot.facts.gatherer import Gatherer
from bot.facts.sources.secrets import SourceSecrets
from bot.facts.values import Document, Facts, Invoice, Order, Passage

__all__ = ["Document", "Facts", "Gatherer", "Invoice", "Order", "Passage", "SourceSecrets"]
