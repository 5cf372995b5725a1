"""Paths, parameters and scopes, taken from the discovery documents that the real client ships."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from googleapiclient.discovery_cache import get_static_doc

from sandbox.gmail.errors import ApiError
from sandbox.server import Json, Request


@dataclass(frozen=True)
class Method:
    name: str
    verb: str
    path: re.Pattern[str]
    scopes: frozenset[str]
    parameters: Json

    def arguments(self, request: Request) -> Json:
        arguments: Json = {}
        for name, values in request.query.items():
            parameter = self.parameters.get(name)
            if parameter is None or not set(values) <= set(parameter.get("enum", values)):
                raise ApiError(400, f"Invalid parameter: {name}")
            arguments[name] = values if parameter.get("repeated") else values[-1]
        in_path = self.path.fullmatch(request.path)
        return (
            arguments | (in_path.groupdict() if in_path else {}) | {"body": json.loads(request.body or "{}")}
        )


def method_for(request: Request) -> Method | None:
    matching = (m for m in _methods() if m.verb == request.verb and m.path.fullmatch(request.path))
    return next(matching, None)


@cache
def _methods() -> list[Method]:
    documents = [json.loads(get_static_doc(*api)) for api in (("gmail", "v1"), ("calendar", "v3"))]
    return [method for document in documents for method in _walk(document, document)]


def _walk(resource: Json, document: Json) -> Iterator[Method]:
    for method in resource.get("methods", {}).values():
        path = re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", f"/{document['servicePath']}{method['path']}")
        yield Method(
            name=method["id"].removeprefix("gmail.users.").removeprefix("calendar."),
            verb=method["httpMethod"],
            path=re.compile(path),
            scopes=frozenset(method.get("scopes", ())),
            parameters=document["parameters"] | method.get("parameters", {}),
        )
    for child in resource.get("resources", {}).values():
        yield from _walk(child, document)
