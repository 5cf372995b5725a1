"""The calls to the model's server. Whatever goes wrong becomes a `Failure` that holds no mail text."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal

import openai
import structlog
from openai.types.decision_create_params import Question
from pydantic import BaseModel, Field, ValidationError

from core.contract import Failure, Tokens
from core.settings.model import ModelSettings

log = structlog.get_logger()

_BY_STATUS = {
    401: Failure.KEY_REJECTED,
    403: Failure.KEY_REJECTED,
    404: Failure.NOT_FOUND,
    408: Failure.TIMED_OUT,
    413: Failure.MAIL_TOO_LONG,
    429: Failure.BUSY,
    503: Failure.BUSY,
}
_TOO_LONG = {"context_length_exceeded", "exceed_context_size_error"}  # OpenAI's code, llama.cpp's type.


class NoAnswer(Exception):
    def __init__(self, reason: Failure) -> None:
        super().__init__(reason)
        self.reason = reason


# The openai package does not check what a server answers, so the parts that we use are declared here.
class _Usage(BaseModel):
    total_tokens: Tokens = 0


class _Metered(BaseModel):
    usage: _Usage | None = None

    @property
    def tokens(self) -> int:
        return self.usage.total_tokens if self.usage else 0


class _Said(BaseModel):
    content: str | None = None
    refusal: str | None = None


class _Choice(BaseModel):
    message: _Said
    finish_reason: str | None = None


class _Completion(_Metered):
    choices: list[_Choice] = Field(min_length=1)


class Verdict(BaseModel):
    type: Literal["choice", "predicate", "refusal"]
    choice: str | None = None
    confidence: float | None = Field(default=None, ge=0, le=1)
    probability: float | None = Field(default=None, ge=0, le=1)


class _Decision(_Metered):
    answers: list[Verdict]


class Vendor:
    def __init__(self, settings: ModelSettings, api_key: str) -> None:
        self.settings = settings
        self._client = openai.OpenAI(
            api_key=api_key, base_url=settings.base_url, timeout=settings.timeout_seconds, max_retries=0
        )

    def complete(self, instructions: str, data: str, schema: dict[str, Any]) -> tuple[str, int]:
        """The model's JSON, still unchecked, and the tokens that it took."""
        with as_failures():
            response = self._client.chat.completions.with_raw_response.create(
                model=self.settings.name,
                messages=[{"role": "system", "content": instructions}, {"role": "user", "content": data}],
                response_format={
                    "type": "json_schema",
                    "json_schema": {"name": schema["title"], "schema": schema, "strict": True},
                },
                max_completion_tokens=self.settings.max_answer_tokens,
                store=False,
            )
            completion = _Completion.model_validate_json(response.content)
        choice = completion.choices[0]
        if choice.message.refusal or choice.finish_reason == "content_filter":
            raise NoAnswer(Failure.REFUSED)
        if choice.finish_reason == "length":
            raise NoAnswer(Failure.CUT_OFF)
        return choice.message.content or "", completion.tokens

    def decide(self, data: str, questions: list[Question]) -> tuple[list[Verdict], int]:
        """A verdict for each question, in order, and the tokens that they took."""
        with as_failures():
            response = self._client.decisions.with_raw_response.create(
                model=self.settings.name, input=data, questions=questions
            )
            decision = _Decision.model_validate_json(response.content)
        if any(answer.type == "refusal" for answer in decision.answers):
            raise NoAnswer(Failure.REFUSED)
        if [answer.type for answer in decision.answers] != [question["type"] for question in questions]:
            raise NoAnswer(Failure.MALFORMED)
        return decision.answers, decision.tokens


@contextmanager
def as_failures() -> Iterator[None]:
    """The original error is dropped, because its message may quote the mail."""
    try:
        yield
    except ValidationError:
        raise NoAnswer(Failure.MALFORMED) from None
    except openai.APITimeoutError:
        raise NoAnswer(Failure.TIMED_OUT) from None
    except openai.APIConnectionError:
        raise NoAnswer(Failure.UNREACHABLE) from None
    except openai.APIStatusError as error:
        log.warning("model_error", status=error.status_code)
        too_long = not _TOO_LONG.isdisjoint((str(error.code), str(error.type)))
        reason = Failure.MAIL_TOO_LONG if too_long else _BY_STATUS.get(error.status_code, Failure.FAILED)
        raise NoAnswer(reason) from None
