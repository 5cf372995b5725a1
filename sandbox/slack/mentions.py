"""Whom Slack would notify for a message."""

import re
from collections.abc import Iterator

from sandbox.server import Json

_EXPLICIT = re.compile(r"<(?:@|!subteam\^|!(?=channel|here|everyone))(\w+)(?:\|[^<>]*)?>")
_BARE = re.compile(r"(?<![\w.<])@(\w+)")


def mentions(message: Json, handles: dict[str, str]) -> set[str]:
    """User and group ids, and "channel", "here" or "everyone". `handles` maps user names to ids."""
    names = handles | {word: word for word in ("channel", "here", "everyone")}
    fallback = {"type": "mrkdwn", "text": message.get("text", ""), "verbatim": not message.get("link_names")}
    return set(_walk([fallback, message.get("blocks")], names))


def _walk(node: object, names: dict[str, str]) -> Iterator[str]:
    match node:
        case {"type": "mrkdwn" | "markdown", "text": str(text), **options}:
            yield from _EXPLICIT.findall(text)
            if not options.get("verbatim"):
                yield from (names[word] for word in _BARE.findall(text.lower()) if word in names)
        case {"user_id": str(who)} | {"usergroup_id": str(who)} | {"type": "broadcast", "range": str(who)}:
            yield who
        case dict():
            yield from _walk(list(node.values()), names)
        case list():
            for child in node:
                yield from _walk(child, names)
