"""An edit, word by word."""

import re

import Levenshtein

from bot.slack.blocks import Block
from core.letter import strip_courtesies

_WORD = re.compile(r"\S+")
_MAX_PIECES = 150


def word_diff(draft: str, sent: str, limit: int) -> Block | None:
    """What went is struck through, and what came is bold. None if that takes more than `limit` characters."""
    if len(draft) + len(sent) > 2 * limit:
        return None
    old, new = (_WORD.findall(strip_courtesies(text)) for text in (draft, sent))
    pieces: list[Block] = []
    for change, old_from, old_to, new_from, new_to in Levenshtein.opcodes(old, new):
        if change == "equal":
            pieces += _piece(old[old_from:old_to])
        else:
            pieces += _piece(old[old_from:old_to], strike=True) + _piece(new[new_from:new_to], bold=True)
    if not pieces or len(pieces) > _MAX_PIECES:
        return None
    return {"type": "rich_text", "elements": [{"type": "rich_text_quote", "elements": pieces[:-1]}]}


def _piece(words: list[str], **style: bool) -> list[Block]:
    text = {"type": "text", "text": " ".join(words)} | ({"style": style} if style else {})
    return [text, {"type": "text", "text": " "}] if words else []
