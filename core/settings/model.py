from typing import Annotated

from pydantic import Field, StringConstraints

from core.settings.section import Section

Url = Annotated[str, StringConstraints(pattern=r"^https?://[^\s/]+\S*$")]


class ModelSettings(Section):
    """The agent, and the model behind it."""

    name: str = Field(default="gpt-6-luna", min_length=1, max_length=150)
    base_url: Url | None = None  # Unset: OPENAI_BASE_URL, else OpenAI.
    timeout_seconds: float = Field(default=60, gt=0, le=600)
    max_answer_tokens: int = Field(default=4000, gt=0)  # Reasoning counts too.
    agent_url: Url = "http://127.0.0.1:8717"
    daily_tokens: int = Field(default=2_000_000, gt=0)  # For each mailbox. Past it, mail goes to a person.
