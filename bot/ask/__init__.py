"""The team's questions to the bot. Rules route them, and no model is called."""

from bot.ask.answer import Answer, Quote
from bot.ask.answering import Answerer
from bot.ask.routing import Asked, Request, route
from bot.ask.topics import AskTopic, shipped_ask_phrases

__all__ = ["Answer", "Answerer", "AskTopic", "Asked", "Quote", "Request", "route", "shipped_ask_phrases"]
