"""A mail's headers by name, and the addresses in them."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from mailparser.utils import decode_header_part, get_addresses

from core.text import fold_space

_LONGEST_TEXT = 4_000
_LONGEST_ADDRESS_LIST = 50_000
_LONGEST_ADDRESS = 254
_FOLD = re.compile(r"\r?\n(?=[ \t])")
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
# Narrower than the standard: no quoted names, routes, encoded words, IP addresses or lookalike letters.
_USABLE = re.compile(
    r"[\w#$&'*+/=^{|}~-]+(?:\.[\w#$&'*+/=^{|}~-]+)*@(?:[a-z0-9][a-z0-9-]*\.)+[a-z][a-z0-9-]+",
    re.ASCII | re.IGNORECASE,
)
_SIMPLE = re.compile(rf"(?:([a-z]+(?: [a-z]+)*) <)?({_USABLE.pattern})(?(1)>)", re.ASCII | re.IGNORECASE)


class Mailbox(NamedTuple):
    name: str
    address: str  # In lower case; empty for what looks like an address and cannot be read as one.

    @property
    def usable(self) -> bool:
        return len(self.address) <= _LONGEST_ADDRESS and bool(_USABLE.fullmatch(self.address))


_UNREADABLE = Mailbox("", "")


class Headers:
    """Names are asked for in lower case."""

    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        self._values: dict[str, list[str]] = {}
        self._mailboxes: dict[str, list[Mailbox]] = {}
        for name, value in pairs:
            self._values.setdefault(name.strip().lower(), []).append(value)

    def __contains__(self, name: str) -> bool:
        return name in self._values

    def count(self, name: str) -> int:
        return len(self._values.get(name, ()))

    def first(self, name: str) -> str:
        """The topmost value, unfolded."""
        return _FOLD.sub("", self._values[name][0]).strip() if name in self._values else ""

    def text(self, name: str) -> str:
        """The topmost value as a person reads it: decoded, on one line."""
        value = self.first(name)[:_LONGEST_TEXT]
        return _printable(value if value.isascii() and "=?" not in value else decode_header_part(value))

    def mailboxes(self, name: str) -> list[Mailbox]:
        if name not in self._mailboxes:
            self._mailboxes[name] = _read_mailboxes(self._values.get(name, []))
        return self._mailboxes[name]

    def sole_mailbox(self, name: str) -> Mailbox | None:
        """None unless one header names one address that a reply can safely go to."""
        found = self.mailboxes(name)
        return found[0] if self.count(name) == len(found) == 1 and found[0].usable else None


def _read_mailboxes(values: list[str]) -> list[Mailbox]:
    if sum(map(len, values)) > _LONGEST_ADDRESS_LIST:
        return [_UNREADABLE]
    found = []
    for value in values:
        if simple := _SIMPLE.fullmatch(value):  # Nearly all are, and the full parser takes ten times as long.
            found.append(Mailbox(simple[1] or "", simple[2].lower()))
            continue
        defects: list[dict[str, str]] = []
        for name, address in get_addresses(_FOLD.sub("", value), defects=defects, decode_names=True):
            if address:
                found.append(Mailbox(_printable(name), _lower(_printable(address))))
        found += [_UNREADABLE for defect in defects if not defect["recovered"] and "@" in defect["raw"]]
    return found


def _lower(address: str) -> str:
    # `lower` would turn the Kelvin sign into a k, and so a lookalike into the real address.
    return "\u212a".join(piece.lower() for piece in address.split("\u212a"))


def _printable(text: str) -> str:
    return fold_space(_UNPRINTABLE.sub(" ", text))
