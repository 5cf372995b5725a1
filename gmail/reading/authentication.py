"""Gmail's verdict on who sent a mail: the Authentication-Results header of RFC 8601."""

import re
from dataclasses import dataclass
from functools import cache

from publicsuffixlist import PublicSuffixList

from core.text import domain_of

_GMAIL = "mx.google.com"
_LONGEST_VERDICT = 20_000
# The properties that name whom a method vouches for, best first.
_IDENTITIES = {"dmarc": ("header.from",), "dkim": ("header.d", "header.i"), "spf": ("smtp.mailfrom",)}
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"|[^\s"();\\]+|\s+|.', re.DOTALL)
_COMMENT_MARK = re.compile(r'\\.|[()"]', re.DOTALL)


@dataclass(frozen=True)
class Result:
    method: str
    outcome: str
    identity: str  # A domain or an address.

    def is_about(self, domain: str) -> bool:
        return aligned(domain_of(self.identity), domain)


def read_verdict(header: str) -> list[Result]:
    """The results in a header. There are none if it is malformed, or not Gmail's."""
    if len(header) > _LONGEST_VERDICT or not header.isascii():
        return []
    server, *clauses = _clauses(header.lower()) or [[]]
    if server not in ([_GMAIL], [_GMAIL, "1"]):
        return []
    results = []
    for words in filter(None, clauses):
        method, _, outcome = words[0].partition("=")
        properties = dict(word.partition("=")[::2] for word in reversed(words[1:]))
        if named := [properties[name] for name in _IDENTITIES.get(method, ()) if name in properties]:
            results.append(Result(method, outcome, _unquoted(named[0])))
    return results


def vouches_for(verdict: list[Result], address: str) -> bool:
    """An aligned pass, unless the domain's own DMARC policy found it too weak."""
    domain = domain_of(address)
    outcomes = {(result.method, result.outcome) for result in verdict if result.is_about(domain)}
    return ("dmarc", "fail") not in outcomes and any(outcome == "pass" for _, outcome in outcomes)


def aligned(one: str, other: str) -> bool:
    """The same domain, or one under the other with the same owner: `co.uk` does not own `shop.co.uk`."""
    if one == other:
        return True
    if not (one.endswith(f".{other}") or other.endswith(f".{one}")):
        return False
    owner = _suffixes().privatesuffix(one)
    return owner is not None and owner == _suffixes().privatesuffix(other)


@cache
def _suffixes() -> PublicSuffixList:
    return PublicSuffixList()


def _clauses(header: str) -> list[list[str]] | None:
    """The words between semicolons, without comments. A quoted string stays inside its word."""
    clauses = [[""]]
    position: int | None = 0
    while position is not None and (match := _TOKEN.match(header, position)):
        token, position = match[0], match.end()
        if token in ('"', ")", "\\"):
            return None
        if token == "(":
            position = _end_of_comment(header, position)
        if token == ";":
            clauses.append([""])
        elif token == "(" or token.isspace():
            clauses[-1].append("")
        else:
            clauses[-1][-1] += token
    return None if position is None else [list(filter(None, words)) for words in clauses]


def _end_of_comment(header: str, start: int) -> int | None:
    depth, quotes = 1, 0
    for mark in _COMMENT_MARK.finditer(header, start):
        depth += {"(": 1, ")": -1}.get(mark[0], 0)
        quotes += mark[0] == '"'
        if depth == 0:
            # Gmail repeats the sender's address in a comment. A bracket inside its quotes is the sender's.
            return None if quotes % 2 else mark.end()
    return None


def _unquoted(value: str) -> str:
    return value[1:-1] if value.count('"') == 2 and value[0] == value[-1] == '"' else value
