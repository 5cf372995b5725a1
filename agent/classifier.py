"""Picks one intent from a closed list."""

import json

import structlog
from openai.types.decision_create_params import Question
from pydantic import Field

from agent import instructions
from agent.vendor import NoAnswer, Vendor, as_failures
from core.contract import ClassifyAnswer, ClassifyRequest, Failure, IntentBrief, Message
from core.intents import OUT_OF_SCOPE

log = structlog.get_logger()

_MODELS_THAT_DECIDE = ("gpt-6-luna",)
# Well under one half: a needless hand-over costs a minute, an ignored complaint costs a customer.
_DOUBT = 0.25


class Sorting(Message):
    intent: str
    partly_out_of_scope: bool
    confidence: float = Field(ge=0, le=1)


class Classifier:
    def __init__(self, vendor: Vendor) -> None:
        self._vendor = vendor
        self._native = vendor.settings.name in _MODELS_THAT_DECIDE

    def classify(self, request: ClassifyRequest) -> ClassifyAnswer:
        intents = {intent.name: _describe(intent) for intent in request.intents}
        intents[OUT_OF_SCOPE] = instructions.OUT_OF_SCOPE_DESCRIPTION
        data = json.dumps({"mail": {"subject": request.subject, "text": request.text}}, ensure_ascii=False)
        with as_failures():
            answer = self._by_best_route(data, intents)
        if answer.intent not in intents:
            raise NoAnswer(Failure.UNKNOWN_INTENT)
        return answer

    def _by_best_route(self, data: str, intents: dict[str, str]) -> ClassifyAnswer:
        if not self._native:
            return self._by_schema(data, intents)
        try:
            return self._by_decision(data, intents)
        except NoAnswer as failure:
            if failure.reason is not Failure.NOT_FOUND:
                raise
        # A proxy or an account may have the model but not the route. No model has run yet.
        answer = self._by_schema(data, intents)
        self._native = False
        log.info("decisions_route_missing")
        return answer

    def _by_decision(self, data: str, intents: dict[str, str]) -> ClassifyAnswer:
        questions: list[Question] = [
            {
                "type": "choice",
                "name": "intent",
                "instructions": instructions.CHOOSE_INTENT,
                "choices": [{"value": name, "description": text} for name, text in intents.items()],
            },
            {
                "type": "predicate",
                "name": "partly_out_of_scope",
                "instructions": _with_list(instructions.PARTLY_OUT_OF_SCOPE, intents),
            },
        ]
        (intent, partly), tokens = self._vendor.decide(data, questions)
        if intent.choice is None or intent.confidence is None or partly.probability is None:
            raise NoAnswer(Failure.MALFORMED)
        return ClassifyAnswer(
            intent=intent.choice,
            confidence=intent.confidence,
            partly_out_of_scope=partly.probability >= _DOUBT,
            tokens=tokens,
        )

    def _by_schema(self, data: str, intents: dict[str, str]) -> ClassifyAnswer:
        schema = Sorting.model_json_schema()
        schema["properties"]["intent"]["enum"] = list(intents)
        content, tokens = self._vendor.complete(_with_list(instructions.CLASSIFY, intents), data, schema)
        return ClassifyAnswer(**Sorting.model_validate_json(content, strict=True).model_dump(), tokens=tokens)


def _describe(intent: IntentBrief) -> str:
    examples = f" For example: {json.dumps(intent.examples, ensure_ascii=False)}" if intent.examples else ""
    return intent.description + examples


def _with_list(text: str, intents: dict[str, str]) -> str:
    return "\n".join([text, "", "Intents:", *(f"- {name}: {about}" for name, about in intents.items())])
