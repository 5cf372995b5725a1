"""The bot's line to the agent. Whatever comes back is checked, and every failure goes to a person."""

import time
from typing import TypeVar

import urllib3
from pydantic import ValidationError
from urllib3.exceptions import HTTPError, ReadTimeoutError

from core.contract import (
    MAX_MESSAGE_BYTES,
    ClassifyAnswer,
    ClassifyRequest,
    DraftAnswer,
    DraftRequest,
    ErrorAnswer,
    Failure,
    Identity,
    Message,
)
from core.handover import NeedsPerson
from core.intents import OUT_OF_SCOPE

Answer = TypeVar("Answer", bound=Message)


class AgentClient:
    """Safe to share between threads: each call has a connection of its own, which is never stale."""

    def __init__(self, url: str, token: str, timeout_seconds: float) -> None:
        self._url = url.rstrip("/")
        self._headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        self._timeout_seconds = timeout_seconds

    def classify(self, request: ClassifyRequest) -> ClassifyAnswer:
        answer = self._ask("classify", request, ClassifyAnswer)
        if answer.intent not in {OUT_OF_SCOPE, *(intent.name for intent in request.intents)}:
            raise NeedsPerson(Failure.UNKNOWN_INTENT)
        return answer

    def draft(self, request: DraftRequest) -> DraftAnswer:
        answer = self._ask("draft", request, DraftAnswer)
        if answer.body is not None and not answer.body.strip():
            raise NeedsPerson(Failure.MALFORMED)
        return answer

    def identity(self) -> Identity:
        return self._ask("identity", None, Identity)

    def answers(self) -> bool:
        try:
            self.identity()
        except NeedsPerson:
            return False
        return True

    def _ask(self, route: str, request: Message | None, shape: type[Answer]) -> Answer:
        body = request.model_dump_json().encode() if request else None
        if body and len(body) > MAX_MESSAGE_BYTES:
            raise NeedsPerson(Failure.MAIL_TOO_LONG)
        try:
            status, content = self._exchange(route, body)
        except ReadTimeoutError:
            raise NeedsPerson(Failure.TIMED_OUT) from None
        except HTTPError:
            raise NeedsPerson(Failure.AGENT_UNREACHABLE) from None
        try:
            if status != 200:
                raise NeedsPerson(ErrorAnswer.model_validate_json(content).reason)
            return shape.model_validate_json(content, strict=True)
        except ValidationError:
            if status != 200:  # Not the agent's own error: a router's, say.
                raise NeedsPerson(Failure.AGENT_UNREACHABLE, f"HTTP {status}") from None
            raise NeedsPerson(Failure.MALFORMED) from None

    def _exchange(self, route: str, body: bytes | None) -> tuple[int, bytes]:
        """No retry, proxy, redirect or decompression: the token and the mail go to this address only."""
        deadline = time.monotonic() + self._timeout_seconds
        with (
            urllib3.PoolManager(retries=False, timeout=self._timeout_seconds, headers=self._headers) as pool,
            pool.request(
                "POST" if body else "GET", f"{self._url}/{route}", body, preload_content=False
            ) as response,
        ):
            content = bytearray()
            while chunk := response.read1(MAX_MESSAGE_BYTES, decode_content=False):
                content += chunk
                if len(content) > MAX_MESSAGE_BYTES:
                    raise NeedsPerson(Failure.OVERSIZED)
                if time.monotonic() > deadline:
                    raise NeedsPerson(Failure.TIMED_OUT)
            return response.status, bytes(content)
