"""Reading a command's arguments, as people type them."""

from collections.abc import Collection, Mapping
from difflib import get_close_matches

from bot.flows.denied import Denied
from bot.flows.names import intent_names, spelling
from core.settings.root import Settings

MAIL, TASK, CHANGE = ("mail",), ("taak", "task"), ("wijziging", "change")


class Usage(Exception):
    """The arguments do not fit the command. The answer shows how to type it."""


def number(words: list[str], nouns: Collection[str]) -> int:
    """Also as a card prints it, such as "Mail 34"."""
    bare = [word for word in words if word.lower() not in nouns]
    digits = bare[0].lstrip("#") if len(bare) == 1 else ""
    if not (digits.isascii() and digits.isdecimal() and len(digits) < 10):
        raise Usage
    return int(digits)


def intent(words: list[str], settings: Settings) -> str:
    return one_of(words, intent_names(settings))


def one_of(words: list[str], names: Mapping[str, str]) -> str:
    typed = spelling(" ".join(words))
    if not typed:
        raise Usage
    if typed in names:
        return names[typed]
    if nearest := get_close_matches(typed[:60], names, n=1):
        raise Denied("did_you_mean", nearest=names[nearest[0]])
    raise Denied("choose_from", names=", ".join(dict.fromkeys(names.values())))
