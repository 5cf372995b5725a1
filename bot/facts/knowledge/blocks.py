"""A document's headings and paragraphs, whatever its format."""

import io
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING

from core.spreadsheets import Unreadable
from core.text import decode, fold_space

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

END_DATE = re.compile(
    r"^(?:(?:geldig (?:tot en met|t/m|tot)|valid (?:until|through)):?|until:) (.{0,30}\d.{0,30})$",
    re.IGNORECASE | re.MULTILINE,
)

_HEADINGS = {f"h{level}": level for level in range(1, 7)} | {"dt": 6, "summary": 6}
_INLINE = {
    "-text", "a", "abbr", "b", "br", "code", "em", "i", "mark", "small", "span", "strong", "sub", "sup",
    "time", "u",
}  # fmt: skip
_UNSEEN = "script, style, template, noscript, nav, form, button, svg, del, s, [hidden]"
_FRONT_MATTER = re.compile(r"\A---\n([\w-]+:.*\n(?:.*\n){0,50}?)---\n")
_BULLET = re.compile(r"[-*•] |\d\d?[.)] ")
_WRAPPED_AT = 60  # A shorter line was ended on purpose.


@dataclass(frozen=True)
class Block:
    text: str
    level: int = 0  # Of a heading; 0 for a paragraph, list or table.


def of_markdown(data: bytes) -> Iterator[Block]:
    from markdown_it import MarkdownIt

    text = "\n".join(decode(data).splitlines()) + "\n"
    if front := _FRONT_MATTER.match(text):
        lines = (re.sub(r"(?i)(?<=[a-z])[_-](?=[a-z])", " ", line) for line in front[1].splitlines())
        yield from (Block(line) for line in lines if END_DATE.match(line))
        text = text[front.end() :]
    yield from _of_page(
        MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"]).render(text)
    )


def of_html(data: bytes) -> Iterator[Block]:
    return _of_page(decode(data))


def of_text(data: bytes) -> Iterator[Block]:
    return _of_lines(decode(data))


def of_pdf(data: bytes) -> Iterator[Block]:
    from pypdf import PdfReader

    try:
        pages = [page.extract_text(extraction_mode="layout") for page in PdfReader(io.BytesIO(data)).pages]
    except Exception as error:  # A damaged PDF can make pypdf raise nearly anything.
        raise Unreadable("pdf", error=type(error).__name__) from error
    return _of_lines("\n\n".join(pages))


READERS: dict[str, Callable[[bytes], Iterator[Block]]] = {
    ".md": of_markdown,
    ".markdown": of_markdown,
    ".txt": of_text,
    ".html": of_html,
    ".htm": of_html,
    ".pdf": of_pdf,
}


def _of_lines(text: str) -> Iterator[Block]:
    """A paragraph's first line is a heading if it is a question, or a few words that make no sentence."""
    lines = "\n".join(map(fold_space, text.splitlines()))
    for paragraph in filter(None, map(str.strip, lines.split("\n\n"))):
        first, _, rest = paragraph.partition("\n")
        few_words = len(first.split()) <= 6 and not re.search(r"[.!,]$|: \S|\d", first)
        headed = (first.endswith("?") or few_words) and not _BULLET.match(first) and not rest[:1].islower()
        if headed:
            yield Block(first.strip("#: "), level=2)
            paragraph = re.sub(r"\A[-=]{3,}\n?", "", rest)
        if unwrapped := _unwrap(paragraph):
            yield Block(unwrapped)
        if headed and "\n" in unwrapped and not unwrapped.endswith("."):
            yield Block("", level=2)  # The heading of a list says nothing of what follows the list.


def _unwrap(text: str) -> str:
    lines = [line for each in text.split("\n") if (line := fold_space(each))]
    parts = lines[:1]
    for before, line in pairwise(lines):
        goes_on = line[0].islower() and not re.search(r"\d$|:$|uur$|gesloten$", before)
        wrapped = (goes_on or len(before) >= _WRAPPED_AT) and not (
            _BULLET.match(line) or END_DATE.match(line)
        )
        parts += [" " if wrapped else "\n", line]
    return "".join(parts)


def _of_page(html: str) -> Iterator[Block]:
    from selectolax.lexbor import LexborHTMLParser

    page = LexborHTMLParser(html)
    for node in reversed(page.css(_UNSEEN)):
        node.decompose()
    root = page.css_first("main") or page.body
    return _of_children(root) if root else iter(())


def _of_children(parent: "LexborNode") -> Iterator[Block]:
    run: list[LexborNode] = []
    for node in parent.iter(include_text=True):
        if node.tag in _INLINE:
            run.append(node)
        elif node.is_element_node:
            yield from _of_run(run)
            yield from _of_element(node)
            run = []
    yield from _of_run(run)


def _of_element(node: "LexborNode") -> Iterator[Block]:
    if node.tag in _HEADINGS:
        yield Block(fold_space(node.text()), _HEADINGS[node.tag])
    elif node.tag in ("ul", "ol") and not node.css_first(", ".join(_HEADINGS)):
        items = (fold_space(_inline(item)) for item in node.iter() if item.tag == "li")
        yield Block(
            "\n".join(f"{f'{n}.' if node.tag == 'ol' else '-'} {item}" for n, item in enumerate(items, 1))
        )
    elif node.tag == "table":
        yield Block("\n".join(_table_lines(node)))
    else:
        yield from _of_children(node)


def _of_run(run: list["LexborNode"]) -> Iterator[Block]:
    shown = [node for node in run if node.tag != "-text" or node.text().strip()]
    # A bold line of its own is a heading, as people write them in a word processor.
    if shown and shown[0].tag in ("b", "strong") and (len(shown) == 1 or shown[1].tag == "br"):
        words = fold_space(shown[0].text())
        if not re.search(r"[.!]$|\d", words):
            yield Block(words.rstrip(":"), level=6)
            run = run[run.index(shown[0]) + 1 :]
    if text := _unwrap("".join(map(_inline, run))):
        yield Block(text)


def _inline(node: "LexborNode") -> str:
    if node.tag == "-text":
        return re.sub(r"\s+", " ", node.text())
    if node.tag == "br":
        return "\n"
    text = "".join(map(_inline, node.iter(include_text=True)))
    link = (node.attributes.get("href") or "") if node.tag == "a" else ""
    if link.startswith("http") and link != text.strip():
        return f"{text} ({link})"
    return text if node.tag in _INLINE else f" {text} "


def _table_lines(table: "LexborNode") -> Iterator[str]:
    names: list[str] = []
    for row in table.css("tr"):
        cells = [fold_space(_inline(cell)) for cell in row.iter() if cell.tag in ("td", "th")]
        if not row.css_first("td"):
            names = cells
        elif any(cells):
            if len(names) == len(cells) > 2:
                cells[1:] = (
                    f"{name.lower()} {cell}" for name, cell in zip(names[1:], cells[1:], strict=True)
                )
            yield f"- {cells[0]}: {', '.join(cells[1:])}".removesuffix(": ")
