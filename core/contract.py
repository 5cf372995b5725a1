"""What bot and agent say to each other. No field can name a recipient."""

from pydantic import BaseModel, ConfigDict, Field

from core.question import Language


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
    tokens: int = Field(ge=0)


class DraftRequest(Message):
    intent: str  # Its description.
    subject: str
    text: str
    language: Language
    formal: bool
    facts: tuple[str, ...]
    style_examples: tuple[str, ...] = ()


class DraftAnswer(Message):
    body: str | None  # Without greeting and closing. None if the facts do not answer the mail.
    author: str
    tokens: int = Field(ge=0)


class Identity(Message):
    author: str  # The model's name and a digest of its fixed instructions: evidence belongs to this.
