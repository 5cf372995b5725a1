"""Refuses HTML that nests too deeply, before the parser spends quadratic time on it."""

import re

from gmail.reading import limits

_FEW_TAGS = 1_000  # These parse in no time, however they nest.
_MARKUP = re.compile(
    r"""<!--.*?(?:-->|\Z)
    |<(script|style|textarea|title|xmp|iframe|noembed|noframes)\b.*?(?:</\1|\Z)
    |<(/?)([a-z][^\s/>]*+)((?:[^>=]++|=\s*+(?:"[^"]*+"|'[^']*+')?)*+)""",
    re.DOTALL | re.IGNORECASE | re.VERBOSE,
)
_NEVER_NESTED = re.compile("area|base|body|br|col|head|hr|html|img|input|link|meta|option|p|t[dhr]|wbr")
_BLOCK = re.compile("article|blockquote|center|div|[dou]l|footer|h[1-6]|header|main|pre|section|table")
_FORMATTING = re.compile("[biu]|big|code|em|font|nobr|s|small|strike|strong|tt")


def check_nesting(html: str) -> None:
    tags = html.count("<")
    limits.HTML_TAGS.check(tags)
    if tags <= _FEW_TAGS and len(html) <= 20 * _FEW_TAGS:
        return
    elements = _OpenElements()
    for _, closing, name, attributes in _MARKUP.findall(html):
        if len(attributes) > limits.HTML_ATTRIBUTES.most:
            limits.HTML_ATTRIBUTES.check(len(re.sub(r'"[^"]*"', " ", attributes).split()))
        if closing:
            elements.close(name.lower())
        elif name:
            elements.open(name.lower(), attributes)


class _OpenElements:
    """An estimate of the parser's stack."""

    def __init__(self) -> None:
        self._names: list[str] = []
        self._blocks: list[int] = []  # Their places among the names.
        # Formatting that is left open is copied into each later paragraph, until its table cell ends.
        self._formatting: list[tuple[str, str]] = []
        self._reopened = 0

    def open(self, name: str, attributes: str) -> None:
        self._reopened += len(self._formatting)
        limits.HTML_REOPENED.check(self._reopened)
        if _NEVER_NESTED.fullmatch(name):
            return
        if name in ("li", "dd", "dt"):  # The next item ends the last.
            self.close(name)
        if _BLOCK.fullmatch(name):
            self._blocks.append(len(self._names))
        elif _FORMATTING.fullmatch(name) and self._formatting.count((name, attributes)) < 3:
            self._formatting.append((name, attributes))
        self._names.append(name)
        limits.HTML_DEPTH.check(len(self._names))

    def close(self, name: str) -> None:
        if self._formatting and self._formatting[-1][0] == name:
            self._formatting.pop()
        # Only a block's end tag reaches past an open block.
        floor = self._blocks[-1] + 1 if self._blocks and not _BLOCK.fullmatch(name) else 0
        if name in ("td", "th") and self._blocks and self._names[self._blocks[-1]] == "table":
            del self._names[floor:]
            self._formatting.clear()
        elif self._names[-1:] == [name] or name in self._names[floor:]:
            while self._names.pop() != name:
                pass
            while self._blocks and self._blocks[-1] >= len(self._names):
                self._blocks.pop()
