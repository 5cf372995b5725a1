"""Words the facts that the bot gathered."""

import json

from agent import instructions
from agent.vendor import Vendor, as_failures
from core.contract import DraftAnswer, DraftRequest, Message

_MAIL = {"subject", "text"}


class Reply(Message):
    answerable: bool  # First, so that the model decides before it starts to write.
    body: str


def draft(vendor: Vendor, request: DraftRequest) -> DraftAnswer:
    # As JSON strings, nothing in the mail can close its own quotation and pose as a fact.
    data = request.model_dump(exclude=_MAIL) | {"mail": request.model_dump(include=_MAIL)}
    content, tokens = vendor.complete(
        instructions.DRAFT, json.dumps(data, ensure_ascii=False), Reply.model_json_schema()
    )
    with as_failures():
        reply = Reply.model_validate_json(content, strict=True)
        return DraftAnswer(
            body=(reply.body.strip() or None) if reply.answerable else None,
            author=instructions.author(vendor.settings.name),
            tokens=tokens,
        )
