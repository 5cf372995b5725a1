"""A stand-in for OpenAI's chat completions and decisions. It matches keywords; it is no model."""

import json
import re
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any, Self

from sandbox.server import Faults, Json, Request, Response, serve

# Those that are announced to shut down are left out, so that a default that depends on one fails today.
MODELS = {
    "gpt-6-luna",
    "gpt-6-sol",
    "gpt-6.1-terra",
    "gpt-6.2-sol",
    "gpt-6.3-astra",
    "gpt-5.6-luna",
    "gpt-5.4-mini",
}
_PARAMETERS = {  # Required, and optional.
    "chat/completions": (
        {"model", "messages"},
        {"response_format", "max_completion_tokens", "store", "stream", "reasoning_effort"},
    ),
    "decisions": ({"model", "input", "questions"}, {"prompt_cache_key", "safety_identifier"}),
}
_KEYWORDS = {
    "invoice_question": "factuur|facturen|invoice",
    "meeting_request": "afspraak|afspreken|langskomen|kennismak|meeting|appointment",
    "order_status": "bestel|pakket|order|parcel|package|track",
    "general_info": "open|retour|verzendkosten|garantie|levertijd|return|shipping|warranty",
}


@dataclass(frozen=True, kw_only=True)
class Answer:
    """What the model says next. What is left out is filled in as usual."""

    intent: str | None = None
    confidence: float | None = None
    partly_out_of_scope: bool = False
    body: str | None = None
    answerable: bool = True
    refusal: bool = False
    cut_off: bool = False  # Chat completions only, like `content`.
    content: str | None = None  # Instead of the model's JSON.
    raw: bytes | None = None  # Instead of the whole HTTP body.


@dataclass(frozen=True)
class Call:
    method: str  # "chat/completions" or "decisions", as in `faults`.
    arguments: Json


class FakeModel:
    """`script` queues answers for the next calls; after those, `default` holds."""

    api_key = "sk-sandbox"
    url: str

    def __init__(self, *, has_decisions: bool = True) -> None:
        self.requests: list[Call] = []
        self.faults = Faults()
        self.default = Answer()
        self._methods = {"chat/completions", *(["decisions"] if has_decisions else [])}
        self._script: deque[Answer] = deque()
        self._lock = threading.Lock()
        self._running = ExitStack()

    def __enter__(self) -> Self:
        self.url = self._running.enter_context(serve(self._respond)) + "v1"
        return self

    def __exit__(self, *_: object) -> None:
        self._running.close()

    def script(self, *answers: Answer) -> None:
        self._script.extend(answers)

    def _respond(self, request: Request) -> Response:
        method = request.path.removeprefix("/v1/")
        if request.bearer != self.api_key:
            return _error(401, "Incorrect API key provided.", "invalid_api_key")
        if request.verb != "POST" or method not in self._methods:
            return _error(404, f"Invalid URL ({request.verb} {request.path})")
        call = Call(method, request.arguments())
        self.requests.append(call)
        return self.faults.around(
            method, lambda: self._carry_out(call), lambda status: _error(status, "Failed.")
        )

    def _carry_out(self, call: Call) -> Response:
        if call.arguments.get("model") not in MODELS:
            return _error(404, "The model does not exist or has been shut down.", "model_not_found")
        if objection := next(_objections(call), None):
            return _error(400, objection)
        with self._lock:
            answer = self._script.popleft() if self._script else self.default
        if answer.raw is not None:
            return Response(200, answer.raw, {"Content-Type": "application/json"})
        reply = (_decide if call.method == "decisions" else _complete)(call.arguments, answer)
        tokens = len(json.dumps([call.arguments, reply])) // 4
        return Response.json(reply | {"model": call.arguments["model"], "usage": {"total_tokens": tokens}})


def _error(status: int, message: str, code: str | None = None) -> Response:
    kind = "server_error" if status >= 500 else "invalid_request_error"
    return Response.json({"error": {"message": message, "type": kind, "param": None, "code": code}}, status)


def _objections(call: Call) -> Iterator[str]:
    arguments = call.arguments
    required, optional = _PARAMETERS[call.method]
    yield from (f"Missing required parameter: '{name}'." for name in required - set(arguments))
    yield from (f"Unsupported parameter: '{name}'." for name in set(arguments) - required - optional)
    if arguments.get("stream"):
        yield "This stand-in does not stream."
    if call.method == "decisions":
        if arguments["model"] != "gpt-6-luna":
            yield "Only gpt-6-luna is supported."
        for question in arguments["questions"]:
            values = [choice["value"] for choice in question.get("choices", ())]
            if question["type"] == "choice" and not 2 <= len(set(values)) == len(values) <= 255:
                yield "Provide between 2 and 255 unique choices."
    elif wanted := arguments.get("response_format", {}).get("json_schema"):
        if not re.fullmatch(r"[\w-]{1,64}", wanted.get("name", ""), re.ASCII):
            yield "Invalid 'response_format.json_schema.name'."
        if wanted["schema"].get("type") != "object":
            yield "The root of the schema must be an object."
        if wanted.get("strict"):
            yield from _not_strict(wanted["schema"])


def _not_strict(schema: Json) -> Iterator[str]:
    properties = schema.get("properties", {})
    yield from (f"'{word}' is not permitted." for word in ("allOf", "oneOf", "not", "if") if word in schema)
    if schema.get("type") == "object":
        if schema.get("additionalProperties") is not False:
            yield "'additionalProperties' is required to be supplied and to be false."
        if set(schema.get("required", ())) != set(properties):
            yield "'required' must include every key in properties."
    parts = [*properties.values(), *schema.get("$defs", {}).values(), *schema.get("anyOf", ())]
    for part in parts + ([schema["items"]] if "items" in schema else []):
        yield from _not_strict(part)


def _sort(mail: str, intents: list[str], answer: Answer) -> tuple[str, float]:
    found = (name for name, words in _KEYWORDS.items() if name in intents and re.search(words, mail.lower()))
    confidence = 0.95 if answer.confidence is None else answer.confidence
    return answer.intent or next(found, "out_of_scope"), confidence


def _decide(arguments: Json, answer: Answer) -> Json:
    def verdict(question: Json) -> Json:
        if answer.refusal:
            return {"type": "refusal"}
        if question["type"] == "predicate":
            return {"type": "predicate", "probability": 0.9 if answer.partly_out_of_scope else 0.02}
        intents = [choice["value"] for choice in question["choices"]]
        intent, confidence = _sort(str(arguments["input"]), intents, answer)
        rest = (1 - confidence) / (len(intents) - 1)
        spread = [{"value": name, "probability": confidence if name == intent else rest} for name in intents]
        return {"type": "choice", "choice": intent, "confidence": confidence, "probabilities": spread}

    return {"answers": [verdict(asked) | {"name": asked.get("name")} for asked in arguments["questions"]]}


def _complete(arguments: Json, answer: Answer) -> Json:
    content = _content(arguments, answer) if answer.content is None else answer.content
    message: dict[str, Any] = {"content": content[: len(content) // 2] if answer.cut_off else content}
    if answer.refusal:
        message = {"content": None, "refusal": "I can't help with that."}
    choice = {"index": 0, "message": {"role": "assistant"} | message}
    finish = {"finish_reason": "length" if answer.cut_off else "stop"}
    return {"id": "chatcmpl-sandbox", "object": "chat.completion", "created": 0, "choices": [choice | finish]}


def _content(arguments: Json, answer: Answer) -> str:
    wanted = arguments.get("response_format", {}).get("json_schema", {})
    fields = wanted.get("schema", {}).get("properties", {})
    data = arguments["messages"][-1]["content"]
    if "intent" in fields:
        intent, confidence = _sort(data, fields["intent"]["enum"], answer)
        partly = answer.partly_out_of_scope
        return json.dumps({"intent": intent, "partly_out_of_scope": partly, "confidence": confidence})
    if "body" in fields:
        body = "\n".join(json.loads(data)["facts"]) if answer.body is None else answer.body
        return json.dumps({"answerable": answer.answerable and bool(body), "body": body})
    return "{}"
