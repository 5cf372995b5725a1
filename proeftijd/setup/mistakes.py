"""A mistake in a settings file, in words that say how to mend it."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache
from tomllib import TOMLDecodeError
from typing import Any

from pydantic_core import ErrorDetails

from core.settings.root import Settings

_MEMBER_ID = "use a member ID such as U012AB3CD: in Slack, open the profile, then ⋮ and Copy member ID"
_FORMATS = {
    "mailbox.address": "use a mail address, such as info@example.nl",
    "mailbox.groups": "use mail addresses",
    "mailbox.contact_forms": "use mail addresses",
    "slack.channel": "use the channel's ID, such as C012AB3CD: it is the end of the channel's link",
    "team.slack_id": _MEMBER_ID,
    "on_call.rota": _MEMBER_ID,
    "sending.allowed_domains": "use domains such as gmail.com, without the @",
    "intents.NAME": "name an intent in small letters, digits and _",
}
_PLAIN_WORDS = {
    "missing": "this setting is needed",
    "tuple_type": "use a list, between [ and ]",
    "frozen_set_type": "use a list, between [ and ]",
    "string_type": 'put the value between "quotes"',
    "bool_parsing": "use true or false",
    "zoneinfo_str": "use a time zone such as Europe/Amsterdam",
}
_SYNTAX_HINTS = {
    "[“”‘’]": 'use straight quotes ("), not curly ones',
    r"\\": "write a path with / instead of \\",
    r"=\s*(True|False|TRUE|FALSE)\b": "write true and false in small letters",
    r"=\s*\d+,\d": "write a decimal point, not a comma",
    r"""=\s*[^\s\d"'\[{]""": 'put text between "quotes"',
}


def explain_syntax(error: TOMLDecodeError, text: str) -> str:
    """Does not quote the line: someone may have pasted a token there."""
    message = str(error)
    if message.startswith("Cannot"):
        return f"{message}; a table or setting may stand in the file only once"
    place = re.search(r"at line (\d+)", message)
    line = text.split("\n")[int(place[1]) - 1 if place else -1]
    hint = next((hint for sign, hint in _SYNTAX_HINTS.items() if re.search(sign, line)), None)
    return f"{message}; {hint}" if hint else message


def explain_setting(error: ErrorDetails, table: dict[str, Any]) -> str:
    path = _as_written(error, table)
    names = [part for part in path if isinstance(part, str)]
    key = ".".join(names)
    general = ".".join(["intents", "NAME", *names[2:]]) if key.startswith("intents.") else key
    entry = "".join(f" (entry {part + 1})" for part in path if isinstance(part, int))
    if error["type"] == "extra_forbidden":
        return f"there is no setting `{key}`{entry}{_suggestion(general)}"
    return f"{key}{entry}: {_cause(error, general)}"


def _as_written(error: ErrorDetails, table: dict[str, Any]) -> list[str | int]:
    """Pydantic's path also has steps that are not in the file, such as the kind of a fact source."""
    node: Any = table
    path = []
    for part in error["loc"]:
        if (isinstance(node, dict) and part in node) or (isinstance(node, list) and isinstance(part, int)):
            node = node[part]  # type: ignore[index]
            path.append(part)
    return [*path, error["loc"][-1]] if error["type"] == "missing" else path


def _cause(error: ErrorDetails, key: str) -> str:
    if error["type"] == "string_pattern_mismatch" and key in _FORMATS:
        return _FORMATS[key]
    if key == "team" and error["type"] == "tuple_type":
        return "write [[team]], with double brackets, above each colleague"
    context = error.get("ctx", {})
    if choices := re.findall(r"'(\w+)'", context.get("expected") or context.get("expected_tags", "")):
        nearest = get_close_matches(str(context.get("tag", error["input"])).lower(), choices, n=1, cutoff=0.5)
        return f"choose from {', '.join(choices)}" + (f"; did you mean `{nearest[0]}`?" if nearest else "")
    return _PLAIN_WORDS.get(error["type"], error["msg"].removeprefix("Value error, "))


def _suggestion(key: str) -> str:
    table, _, name = key.rpartition(".")
    if key in _known_keys():
        return f" for this source; check `{table}.source`"
    if re.search("token|secret|password|api_?key", name.lower()) and not name.endswith("tokens"):
        return "; secrets do not belong in this file: `proeftijd connect` stores them"
    parts = [known.rpartition(".") for known in _known_keys()]
    beside = {own: above + dot + own for above, dot, own in parts if above == table}
    elsewhere = [above + dot + own for above, dot, own in parts if own == name]
    nearest = (
        [beside[own] for own in get_close_matches(name.lower(), beside, cutoff=0.75)]
        or get_close_matches(key, elsewhere, cutoff=0)
        or get_close_matches(key, _known_keys(), cutoff=0.5)
    )
    return f"; did you mean `{nearest[0]}`?" if nearest else ""


@cache
def _known_keys() -> list[str]:
    schema = Settings.model_json_schema()
    return list(dict.fromkeys(_keys(schema, schema["$defs"], "")))


def _keys(node: Any, definitions: dict[str, Any], prefix: str) -> Iterator[str]:
    if not isinstance(node, dict):
        return
    node = definitions[node["$ref"].rpartition("/")[2]] if "$ref" in node else node
    for name, child in node.get("properties", {}).items():
        yield prefix + name
        yield from _keys(child, definitions, f"{prefix}{name}.")
    for child in (*node.get("anyOf", ()), *node.get("oneOf", ()), node.get("items")):
        yield from _keys(child, definitions, prefix)
    for child in node.get("patternProperties", {}).values():
        yield from _keys(child, definitions, f"{prefix}NAME.")
