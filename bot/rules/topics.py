"""What the rules look for."""

from collections.abc import Mapping
from enum import StrEnum
from functools import cache
from importlib.resources import files

from bot.rules.book import parse_phrases


class Topic(StrEnum):
    """In the order in which they are tried."""

    CORRECTION = "correction"
    FRUSTRATION = "frustration"
    OFF_TOPIC = "off_topic"
    LEGAL = "legal"
    PRESS = "press"
    PRIVACY = "privacy"
    BANK_DETAILS = "bank_details"
    COMPLAINT = "complaint"
    REFUND = "refund"
    CANCELLATION = "cancellation"
    WANTS_PERSON = "wants_person"
    PITCH = "pitch"
    FALSE_REPLY = "false_reply"


STOP_TOPICS = tuple(t for t in Topic if t not in (Topic.CORRECTION, Topic.FRUSTRATION, Topic.OFF_TOPIC))


@cache
def shipped_phrases() -> Mapping[str, tuple[str, ...]]:
    folder = files("bot.rules") / "phrases"
    return {topic: parse_phrases((folder / f"{topic}.txt").read_text("utf-8")) for topic in Topic}
