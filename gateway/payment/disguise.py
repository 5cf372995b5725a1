"""Undoes the tricks that hide a word from a filter and leave it readable to a person."""

import html
import re
from urllib.parse import unquote

from core.text import fold
from core.values import visible

_LOOKALIKES = {
    "a": "аαɑᴀ", "b": "вβьʙ", "c": "сᴄ", "d": "ԁᴅđ", "e": "еεᴇ", "f": "ꜰ", "g": "ɡɢ", "h": "нһʜ",
    "i": "іιıɪӏ", "j": "јᴊ", "k": "кκᴋ", "l": "ʟłⅼ", "m": "мμᴍ", "n": "ηпɴ", "o": "оοօᴏø", "p": "рρᴘ",
    "r": "гʀ", "s": "ѕꜱ", "t": "тτᴛ", "u": "υսᴜ", "v": "νѵᴠ", "w": "ԝωᴡ", "x": "хχ", "y": "уγʏ",
    "z": "ζᴢ", "3": "з",
}  # fmt: skip
_TO_LATIN = str.maketrans({twin: letter for letter, twins in _LOOKALIKES.items() for twin in twins})
_GREEK_CAPITALS = str.maketrans("ΝΗΥ", "NHY")  # In lower case these resemble other letters.
_LEET = str.maketrans("013457@$", "oieastas")
_WORD = re.compile(r"[a-z\d@$]{4,}")
_LETTERS_WITH_DIGITS = re.compile(r"(?=(?:.?[a-z]){3})[013457]?[a-z]+(?:[013457@$]{1,2}[a-z]+)*")
_SPACED_OUT = re.compile(r"\b[a-z]([ ._*-])[a-z](?:\1[a-z]){2,}\b")
_EMPHASIS = re.compile(r"[*_~`]")
_BLOCK_TAG = re.compile(r"(?i)</?(?:p|div|br|li|tr|td|th|h\d)\b[^<>]*+>")
_TAG = re.compile(r"(?i)</?[a-z][^<>]*+>|<!--[^<>]*+>")
_WRITTEN_DOT = re.compile(
    r"(?i) ?[\[({](?:\.|dot|punt)[\])}] ?| (?:dot|punt) (?=(?:me|com|nl|be|de|eu|io)\b)"
)
_WRITTEN_SLASH = re.compile(r"(?i) slash ")
_RIGHT_TO_LEFT = re.compile("\u202e([^\u202c\n]*+)")
# No character has a longer number, and Python refuses to read a very long one.
_ENDLESS_ENTITY = re.compile(r"&#0*+(\d{0,7})\d*+")


def readings(text: str) -> set[str]:
    """With and without its markup: a tag can split a word, and can also hold a link or a sentence."""
    text = unquote(html.unescape(_ENDLESS_ENTITY.sub(r"&#\1", text)))
    text = _RIGHT_TO_LEFT.sub(lambda match: match[1][::-1], text)
    text = _WRITTEN_SLASH.sub("/", _WRITTEN_DOT.sub(".", text))
    return {text, _TAG.sub("", _BLOCK_TAG.sub(" ", text))}


def in_latin(text: str) -> str:
    """In lower case, without accents, hidden characters or letters borrowed from another script."""
    return fold(visible(text).translate(_GREEK_CAPITALS)).translate(_TO_LATIN)


def in_plain_words(text: str) -> str:
    """Also reads "b e t a a l", "be*taal*" and "b3taal"."""
    text = _SPACED_OUT.sub(lambda match: match[0][::2], in_latin(text))
    return _WORD.sub(_without_leet, _EMPHASIS.sub("", text))


def _without_leet(word: re.Match[str]) -> str:
    return word[0].translate(_LEET) if _LETTERS_WITH_DIGITS.fullmatch(word[0]) else word[0]
