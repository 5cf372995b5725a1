"""The agent's HTTP face. It keeps nothing between requests, and answers only the bot."""

import hmac
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

import structlog
from fastapi import FastAPI, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import ValidationError

from agent import instructions
from agent.classifier import Classifier
from agent.drafter import draft
from agent.vendor import NoAnswer, Vendor
from core.contract import (
    MAX_MESSAGE_BYTES,
    ClassifyRequest,
    DraftRequest,
    ErrorAnswer,
    Failure,
    Identity,
    Message,
)
from core.settings.model import ModelSettings

log = structlog.get_logger()

Asked = TypeVar("Asked", bound=Message)


def create_app(settings: ModelSettings, *, api_key: str, token: str) -> FastAPI:
    if not token:
        raise ValueError("the agent needs a token, or anyone could spend the model key")
    vendor = Vendor(settings, api_key)
    classifier = Classifier(vendor)
    app = FastAPI(openapi_url=None)

    @app.middleware("http")
    async def admit(request: Request, proceed: Callable[[Request], Awaitable[Response]]) -> Response:
        offered = request.headers.get("Authorization", "").encode("latin-1")
        if not hmac.compare_digest(offered, f"Bearer {token}".encode()):
            return _error(401, Failure.AGENT_TOKEN_REJECTED)
        return await proceed(request)

    @app.post("/classify")
    async def classify_mail(request: Request) -> Response:
        return await _answer(request, ClassifyRequest, classifier.classify)

    @app.post("/draft")
    async def draft_reply(request: Request) -> Response:
        return await _answer(request, DraftRequest, partial(draft, vendor))

    @app.get("/identity")
    async def identity() -> Identity:
        return Identity(author=instructions.author(settings.name))

    return app


async def _answer(request: Request, shape: type[Asked], work: Callable[[Asked], Message]) -> Response:
    """The body is read here because FastAPI would read any size, and quote it in a validation error."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_MESSAGE_BYTES:
            return _error(413, Failure.MAIL_TOO_LONG)
    try:
        asked = shape.model_validate_json(body)
    except ValidationError:
        return _error(422, Failure.AGENT_MISMATCH)
    try:
        return _json(200, await run_in_threadpool(work, asked))
    except NoAnswer as failure:
        return _error(502, failure.reason)


def _error(status: int, reason: Failure) -> Response:
    log.warning("no_answer", status=status, reason=reason.value)
    return _json(status, ErrorAnswer(reason=reason))


def _json(status: int, message: Message) -> Response:
    return Response(message.model_dump_json(), status, media_type="application/json")
