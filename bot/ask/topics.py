from collections.abc import Mapping
from enum import StrEnum
from functools import cache
from importlib.resources import files

from bot.rules import Topic, parse_phrases, shipped_phrases


class AskTopic(StrEnum):
    """In the order in which they are tried. The colon keeps them apart from any intent or topic for mail."""

    CORRECTION = "ask:correction"
    FRUSTRATION = "ask:frustration"
    OFF_TOPIC = "ask:off_topic"
    DOCUMENTS = "ask:documents"
    SKILL = "ask:skill"
    COLLEAGUE = "ask:colleague"
    TEMPLATE = "ask:template"
    KNOWLEDGE = "ask:knowledge"  # Whatever is left, so it has no phrases.


WITHOUT_LOOKUP = (AskTopic.CORRECTION, AskTopic.FRUSTRATION, AskTopic.OFF_TOPIC)


@cache
def shipped_ask_phrases() -> Mapping[str, tuple[str, ...]]:
    folder = files("bot.ask") / "phrases"
    phrases: dict[str, tuple[str, ...]] = {
        topic: parse_phrases((folder / f"{topic.name.lower()}.txt").read_text("utf-8"))
        for topic in AskTopic
        if topic is not AskTopic.KNOWLEDGE
    }
    phrases[AskTopic.CORRECTION] += shipped_phrases()[Topic.CORRECTION]
    return phrases
