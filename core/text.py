"""Small text helpers."""

import hashlib
import re
import unicodedata

_ACCENTS = re.compile("[\u0300-\u036f]")


def fold_space(text: str) -> str:
    return " ".join(text.split())


def fold(text: str) -> str:
    """Without letter case and accents."""
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())


def domain_of(address: str) -> str:
    return address.rpartition("@")[2]


def digest(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:16]
