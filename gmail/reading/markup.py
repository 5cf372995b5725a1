"""HTML as the text that a person sees, with `>` before quoted lines as in a plain mail."""

import re
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from gmail.reading import limits
from gmail.reading.nesting import check_nesting
from gmail.reading.visibility import HINTS, Look, look_of, sheet_styles

_UNSHOWN = frozenset({"-comment", "head", "script", "style", "title", "template", "iframe", "noembed", "svg"})
_PARAGRAPHS = frozenset({"p", "h1", "h2", "h3", "h4", "h5", "h6", "blockquote", "pre", "table", "ul", "ol"})
_BLOCKS = _PARAGRAPHS | {
    *("div", "li", "tr", "dl", "dt", "dd", "hr", "center", "address", "form", "fieldset", "caption"),
    *("article", "aside", "figure", "footer", "header", "main", "nav", "section"),
}
_STYLING = frozenset({"hidden", "color", "bgcolor", "background"})
_DEEPEST_QUOTE_SHOWN = 5
_RULE = "_" * 32  # As Outlook writes it in plain text.
# Wrappers that mail programs put around the earlier mail, where they use no blockquote.
_HISTORY = re.compile(r"yahoo_quoted|protonmail_quote|zmail_extra|OLK_SRC_BODY_SECTION|mail-editor-reference")
_INDENT_ONLY = re.compile(r"border: ?none(?!.*border-left)")
_PICTURE = re.compile(r"\[[^\[\]]{0,200}\]")
_WORD = re.compile(r"[^\W\d_]{2,}")
_FEW_WORDS = 4


class _Context(NamedTuple):
    look: Look
    quotes: int = 0
    preformatted: bool = False
    depth: int = 0


def html_to_text(html: str) -> str:
    """Raises `UnreadableMail` past the limits of size and nesting."""
    document = _parse(html)
    page = _Page(sheet_styles(document, html.count("<")))
    if document.body is not None:
        page.render(document.body)
    return page.text()


def says_the_same(html: str, plain: str) -> bool:
    """Whether a plain version has the words that the HTML shows, but for a few, and none that it hides."""
    if not plain:
        return False
    if HINTS.search(html.lower()):
        shown = html_to_text(html)
    else:
        body = _parse(html).body
        shown = body.text(separator=" ") if body else ""
    shown_words, plain_words = _words(shown), _words(plain)
    unshown, missing = plain_words - shown_words, shown_words - plain_words
    return max(len(unshown), len(missing)) <= _FEW_WORDS and not any(word in html for word in unshown)


def _words(text: str) -> set[str]:
    """Without links and pictures, which each version writes in its own way."""
    distinct = set(_PICTURE.sub(" ", text).split())
    return set(_WORD.findall(" ".join(word for word in distinct if "/" not in word and "@" not in word)))


def _parse(html: str) -> LexborHTMLParser:
    limits.TEXT_BYTES.check(len(html))
    check_nesting(html)
    return LexborHTMLParser(html)


class _Page:
    def __init__(self, styles: dict[int, str]) -> None:
        self._styles = styles
        self._looks: dict[tuple[str, Look], Look | None] = {}
        self._lines: list[str] = []
        self._line: list[str] = []
        self._quotes = 0

    def text(self) -> str:
        self._end_block(gap=False)
        return "\n".join(self._lines).strip("\n")

    def render(self, body: LexborNode) -> None:
        # No recursion: the sender chooses the depth. A flag on the stack ends a block, with or without a gap.
        stack: list[tuple[LexborNode | bool, _Context]] = [(body, _Context(Look()))]
        while stack:
            node, context = stack.pop()
            if isinstance(node, bool):
                self._end_block(gap=node)
                continue
            if context.depth and (following := node.next) is not None:
                stack.append((following, context))
            tag = node.tag or ""
            if tag == "-text":
                self._write(node.text_content or "", context)
            elif tag == "br":
                self._end_line()
            elif tag not in _UNSHOWN:
                stack += self._enter(node, tag, context)

    def _enter(self, node: LexborNode, tag: str, outer: _Context) -> list[tuple[LexborNode | bool, _Context]]:
        limits.HTML_DEPTH.check(outer.depth)
        attributes = node.attributes
        style = attributes.get("style") or ""
        look = self._look(attributes, f"{self._styles.get(node.mem_id, '')};{style}", outer.look)
        if look is None:
            return []
        names = f"{attributes.get('class')} {attributes.get('id')}"
        quoted = not _INDENT_ONLY.search(style[:500]) if tag == "blockquote" else bool(_HISTORY.search(names))
        preformatted = outer.preformatted or tag == "pre" or "white-space:pre" in style.replace(" ", "")
        inner = _Context(look, outer.quotes + quoted, preformatted, outer.depth + 1)
        steps: list[tuple[LexborNode | bool, _Context]] = []
        if tag in _BLOCKS or quoted:
            gap = tag in _PARAGRAPHS and "Mso" not in names  # Outlook makes a paragraph of every line.
            self._end_block(gap=gap)
            steps.append((gap, outer))
        if tag == "hr":
            self._write(_RULE, inner)
        elif tag in ("td", "th"):
            self._write(" ", inner)
        if (child := node.first_child) is not None:
            steps.append((child, inner))
        return steps

    def _look(self, attributes: dict[str, str | None], style: str, parent: Look) -> Look | None:
        if not _STYLING.isdisjoint(attributes):
            return look_of(attributes, style, parent)
        if style == ";":
            return parent
        if (style, parent) not in self._looks:
            self._looks[style, parent] = look_of({}, style, parent)
        return self._looks[style, parent]

    def _write(self, text: str, context: _Context) -> None:
        if not context.look.legible:
            return
        for number, piece in enumerate(text.split("\n") if context.preformatted else [text]):
            if number:
                self._end_line()
            if self._line or piece.strip(" \t\n\r\f"):
                self._line.append(piece)
                self._quotes = context.quotes

    def _end_line(self) -> None:
        line = " ".join("".join(self._line).split())
        self._line.clear()
        if line:
            self._lines.append("> " * min(self._quotes, _DEEPEST_QUOTE_SHOWN) + line)
        elif self._lines and self._lines[-1]:
            self._lines.append("")

    def _end_block(self, *, gap: bool) -> None:
        if self._line:
            self._end_line()
        if gap:
            self._end_line()
