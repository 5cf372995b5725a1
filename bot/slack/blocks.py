"""Block Kit, within Slack's limits. Text from outside goes in `plain_text`, where nothing is markup."""

import html
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

Block = dict[str, Any]

SECTION_LIMIT = 3000


class Markup(str):
    """mrkdwn that we wrote ourselves. Any other string is escaped before it joins one."""


@dataclass(frozen=True)
class Message:
    text: Markup  # For notifications and screen readers.
    blocks: Sequence[Block]


def escape(value: object) -> Markup:
    return value if isinstance(value, Markup) else Markup(html.escape(str(value), quote=False))


def join(parts: Iterable[object], between: str = " · ") -> Markup:
    return Markup(between.join(escape(part) for part in parts if part))


def bold(text: object) -> Markup:
    return Markup(f"*{escape(text)}*")


def code(text: object) -> Markup:
    return Markup("`{}`".format(escape(text).replace("`", "'")))


def mention(user: str) -> Markup:
    return Markup(f"<@{user}>")


def link(url: str, label: object) -> Markup:
    return Markup(f"<{escape(url)}|{escape(label)}>")


def width(text: str) -> int:
    """Counted in UTF-16, the strictest way that Slack might."""
    return len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, limit: int) -> str:
    if width(text) <= limit:
        return text
    return text.encode("utf-16-le", "replace")[: (limit - 1) * 2].decode("utf-16-le", "ignore").rstrip() + "…"


def plain(text: str, limit: int = SECTION_LIMIT) -> Block:
    return {"type": "plain_text", "text": clip(text.strip(), limit) or "–", "emoji": False}


def mrkdwn(text: Markup) -> Block:
    return {"type": "mrkdwn", "text": clip(text, SECTION_LIMIT), "verbatim": True}


def _text(text: str) -> Block:
    return mrkdwn(text) if isinstance(text, Markup) else plain(text)


def header(text: str) -> Block:
    return {"type": "header", "text": plain(text, 150)}


def section(text: str, accessory: Block | None = None) -> Block:
    return {"type": "section", "text": _text(text)} | ({"accessory": accessory} if accessory else {})


def sections(text: str, at_most: int) -> tuple[list[Block], bool]:
    """A long plain text in several sections, and whether all of it fitted."""
    parts: list[str] = []
    while text and len(parts) < at_most:
        part = text if width(text) <= SECTION_LIMIT else clip(text, SECTION_LIMIT)[:-1]
        if part != text:  # Break between lines or words, if that wastes little.
            cut = next((at for at in (part.rfind("\n"), part.rfind(" ")) if at > len(part) // 2), len(part))
            part = part[:cut]
        parts.append(part)
        text = text[len(part) :].lstrip()
    return [section(part) for part in parts], not text


def fields(pairs: Iterable[tuple[object, object]]) -> Block:
    return {"type": "section", "fields": [mrkdwn(join([bold(name), value], "\n")) for name, value in pairs]}


def context(*texts: str) -> Block:
    return {"type": "context", "elements": [_text(text) for text in texts if text][:10]}


def divider() -> Block:
    return {"type": "divider"}


def actions(elements: Iterable[Block], block_id: str | None = None) -> Block:
    return {"type": "actions", "elements": list(elements)} | ({"block_id": block_id} if block_id else {})


def text_input(name: str, label: str, *, value: str = "", optional: bool = False, hint: str = "") -> Block:
    element = {"type": "plain_text_input", "action_id": name, "multiline": True, "max_length": SECTION_LIMIT}
    return {
        "type": "input",
        "block_id": name,
        "label": plain(label, 2000),
        "optional": optional,
        "element": element | ({"initial_value": clip(value, SECTION_LIMIT)} if value else {}),
    } | ({"hint": plain(hint, 2000)} if hint else {})


def modal(
    name: str, title: str, blocks: Sequence[Block], *, about: str, close: str, submit: str = ""
) -> Block:
    return {
        "type": "modal",
        "callback_id": name,
        "private_metadata": about,
        "title": plain(title, 24),
        "close": plain(close, 24),
        "blocks": list(blocks),
    } | ({"submit": plain(submit, 24)} if submit else {})


def note(text: Markup) -> Message:
    return Message(text, [section(text)])
