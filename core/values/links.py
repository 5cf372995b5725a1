"""Links and e-mail addresses: whatever a mail client makes clickable."""

import re
from typing import NamedTuple

from core.values.value import Finder, Kind, Meaning, Value

_LABELS = r"[\w-]++(?:\.[\w-]++)"
_REST = r"(?P<rest>(?::\d++)?(?:[/?#\\][^\s<>\"()\[\]\x00]*(?<![.,;:!?'*]))?)"
# What stands before an @ is no host: a browser takes https://shop.nl@evil.example to evil.example.
_SCHEME = r"(?:(?:https?|ftp):[/\\]*+|\b[a-z]{2,12}://)(?:[^\s/?#\\@<>]{0,256}+@){0,16}+"
# Any word could be a top-level domain, except file types and what follows a full stop without its space.
_TOP_LEVEL = (
    r"(?!(?:pdf|docx?|xlsx?|csv|txt|jpe?g|png|btw|het|wij|we|uw|als|dit|mocht|the|your|please|if)\b)"
    r"(?:xn--[\w-]++|[^\W\d_]{2,63}+(?![^\W_]))"
)


class Target(NamedTuple):
    """Where a link or an e-mail address leads. http or https, www and a last slash make no difference."""

    site: str
    rest: str


def _link(match: re.Match[str]) -> Meaning:
    host = match["host"].lower()
    return Meaning(Kind.LINK, Target(host.removeprefix("www."), match["rest"].removesuffix("/")))


def _email(match: re.Match[str]) -> Meaning:
    return Meaning(Kind.ADDRESS, Target(match["host"].lower(), match["user"].lower().lstrip(".'")))


def host_of(value: Value) -> str | None:
    """With its www, which `Target` leaves out."""
    if not isinstance(value.key, Target):
        return None
    with_www = f"www.{value.key.site}"
    return with_www if with_www in value.text.lower() else value.key.site


LINKS = (
    Finder(rf"{_SCHEME}(?P<host>\[[\da-f:.]++\]|[\w%-]++(?:\.[\w%-]++)*+){_REST}", _link),
    Finder(rf"(?<![\w.+%'-])(?P<user>[\w.+%'-]++)@(?P<host>{_LABELS}++)", _email),
    Finder(rf"(?<![\w-])(?<![\w-]\.)(?P<host>(?:[\w-]++\.)+{_TOP_LEVEL}){_REST}", _link),
    Finder(rf"(?<![\w.])(?P<host>\d{{1,3}}(?:\.\d{{1,3}}){{3}})(?!\.?\d){_REST}", _link),
)
