"""Whether a person can see an element's text, by its attributes, its style and the style sheets."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, SelectolaxError

Colour = tuple[int, int, int]

_MOST_SELECTORS = 100
_MOST_MATCHES = 500_000  # Selectors times tags.
_LEAST_CONTRAST = 12
_WHITE, _BLACK = (255, 255, 255), (0, 0, 0)
_NAMED_COLOURS = {"white": _WHITE, "black": _BLACK, "windowtext": _BLACK, "snow": (255, 250, 250)}
_PIXELS = {"pt": 1.33, "em": 16, "rem": 16, "%": 0.16, "in": 96, "cm": 38, "mm": 3.8, "vw": 10, "vh": 10}
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
_LENGTH = re.compile(r"(-?\d{0,9}\.?\d{1,9})([a-z%]*)")
_HEX = re.compile(r"#([0-9a-f]{6}|[0-9a-f]{3})\b")
_RGB = re.compile(r"rgba?\( ?(\d{1,3})[, ]+(\d{1,3})[, ]+(\d{1,3})")
_CLEAR = re.compile(r"transparent|rgba\((?: ?\d+ ?,){3} ?0?\.?0+ ?\)|#[0-9a-f]{6}00")
_RELEVANT = re.compile("display|visibility|opacity|font-size|color|background|overflow|position|text-indent")
# Longer selectors can take the matcher far more than linear time.
_SHORT_SELECTOR = re.compile(r"[\w.#*-]{1,80}(?:[ >]{1,3}[\w.#*-]{1,80})?")
# What any way of hiding must contain. Most mail has none of these, and needs no closer look.
HINTS = re.compile(
    r"display\s*:\s*none|hidden|collapse\s*[;\"'}]|opacity|transparent|rgba|white(?!-)|snow|#f|\(\s*2[45]\d"
    r"|background|bgcolor|absolute|fixed|:\s*-\d|font-size\s*:\s*[0-2]?(?:\.\d+)?[^\d.]|/\*"
    r"|<(?:style|script|title|template|iframe|noembed|svg)"
)


class Look(NamedTuple):
    """What an element passes on to its children, who may each override it."""

    colour: Colour | None = _BLACK  # None: unknown.
    background: Colour | None = _WHITE
    tiny: bool = False
    clear: bool = False
    invisible: bool = False

    @property
    def legible(self) -> bool:
        if self.tiny or self.clear or self.invisible:
            return False
        if self.colour is None or self.background is None:
            return True
        return any(abs(a - b) >= _LEAST_CONTRAST for a, b in zip(self.colour, self.background, strict=True))


def sheet_styles(document: LexborHTMLParser, tags: int) -> dict[int, str]:
    """The declarations that style sheets give to each element, by its `mem_id`."""
    styles: dict[int, str] = {}
    sheets = _COMMENT.sub("", " ".join(sheet.text() for sheet in document.tags("style")))
    for selector, block in _rules(sheets)[: min(_MOST_SELECTORS, _MOST_MATCHES // (tags + 1))]:
        with suppress(SelectolaxError):  # Mail programs skip a selector that they cannot read, too.
            for node in document.css(selector):
                styles[node.mem_id] = f"{styles.get(node.mem_id, '')[-1000:]};{block}"
    return styles


def look_of(attributes: Mapping[str, str | None], style: str, parent: Look) -> Look | None:
    """None if neither the element nor anything in it is shown."""
    css = _declarations(style)
    if "hidden" in attributes or _is_removed(css):
        return None
    look = parent
    if colour := css.get("color") or (attributes.get("color") or "").lower():
        look = look._replace(colour=_colour(colour, parent.colour), clear=bool(_CLEAR.fullmatch(colour)))
    background = css.get("background-image") or css.get("background-color") or css.get("background")
    if background := background or (attributes.get("background") or attributes.get("bgcolor") or "").lower():
        look = look._replace(background=_colour(background, parent.background))
    if size := css.get("font-size"):
        relative = size.endswith(("em", "%")) and not size.endswith("rem")
        look = look._replace(tiny=_below(size, 3) or (relative and parent.tiny))
    if visibility := css.get("visibility"):
        look = look._replace(invisible=visibility in ("hidden", "collapse"))
    return look


def _rules(sheets: str) -> list[tuple[str, str]]:
    """Those inside `@media` and the like hold for some screens only, and are left out."""
    rules, depth, before, selectors = [], 0, "", ""
    for piece in re.split(r"([{}])", sheets):
        if piece == "{":
            selectors = before.rpartition(";")[2] if depth == 0 else ""
            depth += 1
        elif piece == "}":
            depth = max(depth - 1, 0)
            if _RELEVANT.search(before.lower()):
                rules += [(selector.strip(), before[:1000]) for selector in selectors.split(",")]
            selectors = ""
        before = piece
    return [rule for rule in rules if _SHORT_SELECTOR.fullmatch(rule[0])]


def _declarations(style: str) -> dict[str, str]:
    pairs = [item.partition(":") for item in _COMMENT.sub("", style.lower()).split(";")]
    pairs.sort(key=lambda pair: "!" in pair[2])  # What is `!important` comes last, and wins.
    return {name.strip(): value.partition("!")[0].strip() for name, _, value in pairs}


def _is_removed(css: dict[str, str]) -> bool:
    if (
        css.get("display") == "none"
        or _below(css.get("opacity"), 0.1)
        or _below(css.get("text-indent"), -500)
    ):
        return True
    if css.get("overflow") == "hidden":
        return any(_below(css.get(side), 2) for side in ("height", "max-height", "width", "max-width"))
    return any(_below(css.get(side), -500) for side in ("left", "top", "margin-left", "margin-top"))


def _below(length: str | None, pixels: float) -> bool:
    match = _LENGTH.match(length) if length else None
    return match is not None and float(match[1]) * _PIXELS.get(match[2], 1) < pixels


def _colour(value: str, inherited: Colour | None) -> Colour | None:
    if value in ("inherit", "none", "initial", "unset") or _CLEAR.fullmatch(value):
        return inherited
    if "url(" in value or "gradient(" in value:
        return None
    if match := _HEX.match(value):
        red, green, blue = bytes.fromhex(match[1] if len(match[1]) == 6 else re.sub("(.)", r"\1\1", match[1]))
        return red, green, blue
    if match := _RGB.match(value):
        return int(match[1]), int(match[2]), int(match[3])
    return _NAMED_COLOURS.get(value)
