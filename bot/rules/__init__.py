"""Ordered, deterministic rules on whole words and phrases. They run before any classifier."""

from bot.rules.book import GAP, Match, PhraseBook, parse_phrases
from bot.rules.denials import without_denials
from bot.rules.followup import find_anchor, is_empty_talk, is_follow_up
from bot.rules.mail import MailRules, is_reply
from bot.rules.topics import STOP_TOPICS, Topic, shipped_phrases
from bot.rules.validation import InvalidPhrase, validate_phrase

__all__ = [
    "GAP",
    "STOP_TOPICS",
    "InvalidPhrase",
    "MailRules",
    "Match",
    "PhraseBook",
    "Topic",
    "find_anchor",
    "is_empty_talk",
    "is_follow_up",
    "is_reply",
    "parse_phrases",
    "shipped_phrases",
    "validate_phrase",
    "without_denials",
]
