"""What bot and agent say to each other. No field can name a recipient."""

from enum import StrEnum
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from core.question import Language

MAX_MESSAGE_BYTES = 128_000

Author = Annotated[str, Field(max_length=200, pattern=r"^[^\x00-\x1f\x7f]+$")]
Body = Annotated[str, Field(max_length=8000, pattern=r"^[^\x00-\x08\x0b\x0c\x0e-\x1f\x7f]*$")]
Tokens = Annotated[int, Field(ge=0, le=10_000_000)]


class Message(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class IntentBrief(Message):
    name: str
    description: str
    examples: tuple[str, ...] = ()  # Only those that an admin approved as free of customer details.


class ClassifyRequest(Message):
    subject: str
    text: str
    intents: tuple[IntentBrief, ...]


class ClassifyAnswer(Message):
    intent: str
    confidence: float = Field(ge=0, le=1)
    partly_out_of_scope: bool
    tokens: Tokens


class DraftRequest(Message):
    intent: str  # Its description.
    subject: str
    text: str
    language: Language
    formal: bool
    facts: tuple[str, ...]
    style_examples: tuple[str, ...] = ()


class DraftAnswer(Message):
    body: Body | None  # Without greeting and closing. None if the facts do not answer the mail.
    author: Author
    tokens: Tokens


class Identity(Message):
    author: Author  # The model's name and a digest of its fixed instructions: evidence belongs to this.


class Failure(StrEnum):
    """Why there is no answer. Each has a text in the catalogue under `why.`."""

    REFUSED = "model_refused"
    TIMED_OUT = "model_timed_out"
    CUT_OFF = "model_cut_off"
    MALFORMED = "model_malformed"
    OVERSIZED = "model_oversized"
    UNKNOWN_INTENT = "model_unknown_intent"
    MAIL_TOO_LONG = "model_mail_too_long"
    UNREACHABLE = "model_unreachable"
    BUSY = "model_busy"
    KEY_REJECTED = "model_key_rejected"
    NOT_FOUND = "model_not_found"
    FAILED = "model_failed"
    AGENT_UNREACHABLE = "model_agent_unreachable"
    AGENT_TOKEN_REJECTED = "model_agent_token_rejected"
    AGENT_MISMATCH = "model_agent_mismatch"


class ErrorAnswer(Message):
    reason: Failure  # And nothing else, so that an error can echo no mail text.
