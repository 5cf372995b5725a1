"""A letter without its courtesies: salutation, closing, signature, footers and disclaimers.

When in doubt a piece stays: a name that is left in costs little, a question that is dropped costs a customer.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from core import letter_phrases as phrases

Span = tuple[int, int]

_NARROWEST_WRAP = 40
_LAST_PIECES = 150  # Courtesies are looked for in so many sentences or lines at the end.
_LAST_CHARACTERS = 30_000
_LONGEST_PIECE = 1_000

_NAME = r"(?-i:[A-ZÀ-ÞĀ-Ž])(?:\.(?:\w\.){0,3}|[\w'’-]{0,30}+(?:\.(?:nl|be|com))?)"
_TITLE = rf"(?:{phrases.ADDRESSEE})(?![\w'])"
_CALLED = rf"(?>{_TITLE}|(?!(?-i:[A-Z]{{5}})|(?:{phrases.PROSE}) ){_NAME}|(?:{phrases.PARTICLE})(?= ))"
_ADDRESSED = rf"(?: {{1,3}}{_CALLED}(?:(?: ?/ ?|, ?(?={_TITLE} ?[,\n])| ){_CALLED}){{0,7}})"
_SALUTATION = re.compile(
    rf"(?:{phrases.HELLO}|{phrases.DEAR})(?:,? (?:{phrases.DEAR}))?"
    rf"(?:{_ADDRESSED}? ?(?:[,!]+|[.:;]?(?=\n|\Z))|, {_TITLE},"
    rf"| (?!(?:{phrases.PROSE})\b)[^\W\d]{{2,20}},(?=\n))"
    rf"|(?:{phrases.HELLO})(?:\.|(?= ))",
    re.IGNORECASE,
)
_BREAK = re.compile(
    r"\n\s*|(?<=[.?!]) +| (?=--(?:\s|$))|(?<=\s--) "
    rf"|(?<![/|]) (?=[A-Z])(?=(?i:{phrases.FORMAL_CLOSING}|{phrases.POSTSCRIPT}|{phrases.FOOTER}"
    r"|groet(?:en)?,"
    r"|regards,)(?!\w\w))"
)
_CLOSING = re.compile(
    rf"[*_]?(?:(?:{phrases.THANKS}),? (?:en|and|&) )?(?:{phrases.CLOSING})"
    rf"(?: ?[/|,] ?(?:{phrases.FORMAL_CLOSING})){{0,3}}(?:[*_]? ?[,.!;]+[*_]?|[*_]?$"
    r"|(?= (?-i:[A-ZÀ-Þ]))| (?=\w+$))",
    re.IGNORECASE,
)
_THANKS = re.compile(rf"(?:{phrases.THANKS}),(?=$|(?: {_NAME}){{1,3}}$)", re.IGNORECASE)
_FOOTER = re.compile(rf"(?:{phrases.FOOTER})\.?(?: ?<[^<>\s]+>)?", re.IGNORECASE)
_DISCLAIMER = re.compile(phrases.DISCLAIMER)
_DISCLAIMER_START = re.compile(phrases.DISCLAIMER_START)
_DISCLAIMER_SEQUEL = re.compile(phrases.DISCLAIMER_SEQUEL)
_FIRST_PERSON = re.compile(r"\b(?:ik|mijn|mij|i|my|me|ich)\b(?!\.e)|\?")
_CONTACT = re.compile(r"(?<!\S)\S*?(?:@|://|www\.)\S*|\[[^\[\]]*\]")
_CONTENT = re.compile(
    rf"[?!€]|^\W*(?:{phrases.POSTSCRIPT})|(?<![\w.-])(?:{phrases.PROSE})(?![\w-]|\.\w|:\s*$)", re.I
)
_WORD = re.compile(r"(?<![\w./'’-])[^\W\d_]{2,}\b")
_SIGNATURE_WORD = re.compile(phrases.SIGNATURE_WORD)
# Not everyone gives their name a capital: "jan de boer", "Het team van de fietsenwinkel".
_LOWER_CASE_NAME = re.compile(rf"(?:[^\W\d]+ )?(?:(?:{phrases.PARTICLE}|the|team) ){{1,4}}[^\W\d]+", re.I)
_TELLING_TRADE = re.compile(rf"\b(?:{phrases.TELLING_TRADE})\b", re.IGNORECASE)
_RULE = re.compile(r"[-_=*—]{3,}")


def strip_courtesies(text: str, signature: str = "") -> str:
    """`signature` is the company's own, if known. How the text is wrapped changes only white space."""
    text, flat = _unsigned(text, signature)
    salutation = _SALUTATION.match(flat)
    start = salutation.end() if salutation else 0
    kept = []
    for begin, end in _courtesies(flat, start):
        kept.append(text[start:begin])
        start = end
    kept.append(text[start:])
    return "\n\n".join(filter(None, map(str.strip, kept)))


def without_signature(text: str, signature: str) -> str:
    return _unsigned(text, signature)[0].strip()


def _unsigned(text: str, signature: str) -> tuple[str, str]:
    """As it is wrapped, and unwrapped."""
    text = "\n".join(" ".join(line.split()) for line in text.splitlines()).strip()
    flat = _unwrapped(text)
    if known := _known_signature(flat, signature):
        text, flat = (f"{version[: known[0]]}\n\n{version[known[1] :]}" for version in (text, flat))
    return text, flat


def _unwrapped(text: str) -> str:
    """The same characters in the same places, but a space for every line break that wrapping may have made.

    After a long line, that is every break to the end of the paragraph. So all wrappings of a text look alike.
    """
    lines = text.split("\n")
    pieces, width = [], 0
    for line, following in pairwise([*lines, ""]):
        width += len(line) + 1
        if line and following and width + len(following.partition(" ")[0]) > _NARROWEST_WRAP:
            pieces.append(f"{line} ")
        else:
            pieces.append(f"{line}\n")
            width = 0
    return "".join(pieces)[:-1]


def _known_signature(flat: str, signature: str) -> Span | None:
    """Its last appearance that is not part of a sentence."""
    if not (words := signature.split()):
        return None
    # Gmail writes bold as *bold* in plain text, and a link's target behind it.
    pattern = r"\*?(?: ?<\S+>)?\s+\*?".join(map(re.escape, words))
    alone = re.compile(rf"(?:^|(?<=\n)|(?<=[.,!?-] ))\*?{pattern}\*?(?: ?<\S+>)?(?=$|\n| [A-Z])")
    found = list(alone.finditer(flat, max(0, len(flat) - _LAST_CHARACTERS)))
    return found[-1].span() if found else None


def _courtesies(flat: str, start: int) -> Iterator[Span]:
    """What to leave out at the end of the letter, in order."""
    pieces = _pieces(flat, start)
    signing = named = small_print = False
    for number, (begin, end) in enumerate(pieces):
        piece = flat[begin : min(end, begin + _LONGEST_PIECE)]
        small_print = number > 0 and _is_small_print(flat, begin, piece, running=small_print)
        if end - begin > _LONGEST_PIECE:
            signing = False
        elif small_print or _FOOTER.fullmatch(piece) or _RULE.fullmatch(piece):
            yield begin, end
        elif flat[max(begin - 3, 0) : begin].rstrip().endswith(":") and not signing:
            continue  # What a colon announces is content.
        elif closing := _closing(piece, first=number == 0, last=number == len(pieces) - 1):
            signing = _is_signature(piece[closing:], named=False)
            named = closing < len(piece) or piece == "--"
            yield begin, end if signing and not _TELLING_TRADE.search(piece) else begin + closing
        elif signing and _is_signature(piece, named=named):
            named = True
            if not _TELLING_TRADE.search(piece):
                yield begin, end
        else:
            signing = False


def _pieces(flat: str, start: int) -> list[Span]:
    """The last lines and sentences. A closing, footer or postscript starts a piece of its own."""
    start = max(start, len(flat) - _LAST_CHARACTERS)
    start += len(flat[start:]) - len(flat[start:].lstrip())
    pieces = []
    for match in _BREAK.finditer(flat, start):
        pieces.append((start, match.start()))
        start = match.end()
    pieces.append((start, len(flat)))
    return [(begin, end) for begin, end in pieces[-_LAST_PIECES:] if begin < end]


def _closing(piece: str, *, first: bool, last: bool) -> int:
    """The length of the closing that the piece starts with, or 0."""
    if piece == "--":
        return len(piece)
    if match := _CLOSING.match(piece):
        rest = piece[match.end() :]
        # "Groeten uit Spanje, waar blijft mijn pakket?" and "Best Buy is cheaper" close nothing.
        return match.end() if match[0].endswith(",") or _is_signature(rest, named=False) else 0
    match = None if first else _THANKS.match(piece)
    return match.end() if match and not (last and match.end() == len(piece)) else 0


def _is_signature(piece: str, *, named: bool) -> bool:
    """Names, job titles and ways to reach someone, and nothing that reads as a sentence."""
    text = _CONTACT.sub("", piece)
    if _CONTENT.search(text):
        return False
    plain = sum(not (word[0].isupper() or _SIGNATURE_WORD.fullmatch(word)) for word in _WORD.findall(text))
    words = len(text.split())
    if not named and (words == 1 or _LOWER_CASE_NAME.fullmatch(text.strip())):
        return True
    return plain <= (0 if text.endswith(".") else words // 6)


def _is_small_print(flat: str, begin: int, piece: str, *, running: bool) -> bool:
    piece = piece.lower()
    if running:
        is_legal = bool(_DISCLAIMER_SEQUEL.search(piece))
    elif _DISCLAIMER_START.match(piece) and _DISCLAIMER.search(piece):
        paragraph = flat[begin : begin + _LONGEST_PIECE].lower().partition("\n\n")[0]
        is_legal = len(set(_DISCLAIMER.findall(paragraph))) >= 2
    else:
        return False
    return is_legal and not _FIRST_PERSON.search(piece)
