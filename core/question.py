"""What a customer asks: the input of sorting, gathering facts and drafting."""

from dataclasses import dataclass
from typing import Literal

Language = Literal["nl", "en"]


@dataclass(frozen=True)
class Turn:
    """An earlier message in the conversation."""

    text: str
    ours: bool


@dataclass(frozen=True, kw_only=True)
class Question:
    text: str
    subject: str = ""
    address: str = ""
    name: str = ""
    earlier: tuple[Turn, ...] = ()  # Oldest first.
    anchor: str = ""  # For a short follow-up: the earlier message that it continues.
