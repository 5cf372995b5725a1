"""The lines with which mail programs open an earlier mail: attributions, banners and header blocks."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from gmail.reading import quote_phrases as phrases

# Some programs put the writer's initials first: "JdV> ".
QUOTE_MARKS = re.compile(r"^[^\S\n]*+(?:>|[A-Z](?:[a-z]?[A-Z]){0,2}>(?![^\s>]))[> ]*", re.MULTILINE)

_LONGEST_LINE = 400
_FEW_WORDS = 5
_TIME = re.compile(r"\d[:：h.]\d\d(?![\d.,/-]\d)")
_CLOCK = re.compile(r"\d[:：]\d\d")
_DATE = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)|\d[./-]\d\d?[./-]\d\d")
_ADDRESS = re.compile(r"\w@\w")
_DIGIT = re.compile(r"\d")
_FIELD = re.compile(r"[*\s]{0,20}([^\W\d_][^:：*\d]{0,24}?)[*\s]{0,4}[:：]")
_RULE = re.compile(r"[-_=*~—─━#+ ]{2,}")
_BANNER = re.compile(r"(?:[-_=*—─#]\s?){2,}+\W*+(.*[^\W_])[\W_]*")
_GROUPWISE = re.compile(r">>> ?[^>\s].*\d:\d\d.*>>>|>>> On .*\d:\d\d.*")
_FIELDS_ON_ONE_LINE = re.compile(
    r"\*?(?:From|Van|Von|De) ?:.{1,150}?(?:Sent|Date|Verzonden|Datum|Gesendet|Envoyé) ?:"
    r".{0,60}\d:\d\d.{0,20}?(?:To|Aan|An|À) ?:"
)
_GLUED = re.compile(
    r"(?:On|Op|Am|Le|El) (?:\w{2,9}\.?,? ){0,2}\d[^\n]{3,40}?\d:\d\d[^\n]{0,120}?"
    r"(?:wrote|a écrit ?|escribió|(?:schreef|schrieb|heeft) [^:\n]{1,120}):"
    r"|-----\s?(?:Original Message|Oorspronkelijk bericht|Ursprüngliche Nachricht)\s?-----"
)


class Opening(NamedTuple):
    end: int  # The first line after it.
    forward: bool = False
    has_fields: bool = False


def is_quoted(line: str) -> bool:
    return ">" in line and bool(QUOTE_MARKS.match(line))


def is_rule(line: str) -> bool:
    return bool(_RULE.fullmatch(line.strip()))


def next_written(lines: Sequence[str], start: int) -> int:
    """The first line from `start` on that is not blank, or the number of lines."""
    while start < len(lines) and not lines[start].strip():
        start += 1
    return start


def unglued(line: str) -> list[str]:
    """Some phones start the quote on the last line of the reply."""
    match = _GLUED.search(line) if ":" in line or "-----" in line else None
    if match is None or is_quoted(line) or phrases.PERSONAL.search(match[0].partition("<")[0]):
        return [line]
    before, after = line[: match.start()], line[match.end() :]
    if after.strip() and not (_ADDRESS.search(match[0]) or is_quoted(after) or match[0][0] == "-"):
        return [line]
    return [piece for piece in (before, match[0], after) if piece.strip(" \t-")]


def opening_at(lines: Sequence[str], start: int) -> Opening | None:
    line = lines[start].strip()
    if line.startswith(">"):
        return (
            Opening(start + 1)
            if line.startswith(">>>") and _GROUPWISE.fullmatch(line[:_LONGEST_LINE])
            else None
        )
    if _FIELDS_ON_ONE_LINE.match(line):
        return Opening(start + 1, has_fields=True)
    if len(line) > _LONGEST_LINE:
        return None
    return _banner(lines, start, line) or _fields(lines, start) or _attribution(lines, start, line)


def _banner(lines: Sequence[str], start: int, line: str) -> Opening | None:
    """Such as "-----Oorspronkelijk bericht-----", with the header block under it."""
    framed = _BANNER.fullmatch(line)
    title = (framed[1] if framed else line).strip(" *:：").casefold()
    forward = phrases.FORWARD.fullmatch(title)
    known = forward or phrases.ORIGINAL.fullmatch(title) or phrases.REPLY_ABOVE.fullmatch(title)
    if not (known or framed):
        return None
    below = next_written(lines, start + 1)
    if fields := _fields(lines, below) if below < len(lines) else None:
        return fields._replace(forward=bool(forward)) if known or line[-1] == line[0] else None
    if known and (framed or _quote_follows(lines, start + 1) or phrases.REPLY_ABOVE.fullmatch(title)):
        return Opening(start + 1, forward=bool(forward))
    # Android and Zoho: "---- Jan schreef ----".
    return Opening(start + 1) if framed and line[-1] == line[0] and phrases.WROTE.search(title) else None


def _fields(lines: Sequence[str], start: int) -> Opening | None:
    """Outlook's block of "Van:", "Verzonden:", "Aan:" and "Onderwerp:"."""
    if not (first := _label(lines[start])):
        return None
    if first not in phrases.FIELDS:
        return _foreign_fields(lines, start)
    found: dict[str, str] = {}
    end, last, gap = start, "", 0
    for number in range(start, min(start + 24, len(lines))):
        line = lines[number][:_LONGEST_LINE]
        kind = phrases.FIELDS.get(_label(line))
        if kind and (kind not in found or kind == "other"):
            found[kind] = line
            end, last, gap = number + 1, kind, 0
        elif kind or is_quoted(line) or (gap := gap + ("@" not in line)) > 2:
            break
        elif found[last].rstrip("* ").endswith((":", "<")):  # The value stands under its label.
            found[last] += line
    return Opening(end, has_fields=True) if _is_header_block(found) else None


def _is_header_block(found: dict[str, str]) -> bool:
    """A journey has a "From", a "To" and a "Date" too."""
    if "from" not in found:
        return {"to", "subject"} <= found.keys() and bool(_CLOCK.search(found.get("sent", "")))
    dated = bool(_DIGIT.search(found.get("sent", "") + found.get("date", "")))
    addressed = bool(_ADDRESS.search(found["from"] + found.get("to", "")))
    if "subject" in found:
        return dated or "to" in found or bool(phrases.REPLY_SUBJECT.search(found["subject"]))
    return (addressed and (dated or "to" in found)) or bool(_CLOCK.search(found.get("sent", "")))


def _foreign_fields(lines: Sequence[str], start: int) -> Opening | None:
    """In a language that we lack, the shape tells: a rule, the sender's address, a time and two more."""
    block = lines[start : start + 4]
    if len(block) < 4 or not start or not is_rule(lines[start - 1]) or not all(map(_label, block)):
        return None
    if re.search(r"[<\[]\S{1,80}@", block[0]) and _CLOCK.search(block[1]) and _DATE.search(block[1]):
        return Opening(start + 4, has_fields=True)
    return None


def _label(line: str) -> str:
    match = _FIELD.match(line) if ":" in line or "：" in line else None
    return " ".join(match[1].casefold().split()) if match else ""


def _attribution(lines: Sequence[str], start: int, line: str) -> Opening | None:
    """Such as "Op 3 mei 2027 om 10:12 schreef Jan <jan@example.nl>:", which may be wrapped."""
    dated = _starts_with_date(line)
    text, end = line, start + 1
    for _ in range(5 if dated else 2):
        # HTML that was turned into text can have blank lines around the address.
        below = next_written(lines, end) if dated and _CLOCK.search(text) and text[-1] not in ".:" else end
        following = lines[below].strip() if below < len(lines) else ""
        closes_bracket = following.startswith(">") and text.count("<") > text.count(">")
        is_tail = closes_bracket or bool(phrases.ATTRIBUTION_TAIL.fullmatch(following))
        if (text.endswith((":", "：")) or not is_tail) and _is_attribution(text, lines, end, dated=dated):
            return Opening(end)
        if not (is_tail or _continues(text, following, dated=dated)) or text.endswith(("?", "!")):
            return None
        text, end = f"{text} {following}", below + 1
    return None


def _starts_with_date(line: str) -> bool:
    return bool(phrases.DATE_FIRST.match(line)) and not line.endswith(("?", "!"))


def _continues(text: str, following: str, *, dated: bool) -> bool:
    """A line of the reply must not be taken for the first half of the attribution under it."""
    if not following or len(following) > _LONGEST_LINE or is_quoted(following):
        return False
    if dated:
        return bool(_DATE.search(text) or _CLOCK.search(text)) and not _starts_with_date(following)
    if text.endswith("<"):
        return True
    names_writer = "@" in text and ("<" in text or bool(phrases.WROTE.search(text)))
    return names_writer and following.endswith((":", "：")) and "@" not in following


def _is_attribution(text: str, lines: Sequence[str], end: int, *, dated: bool) -> bool:
    text = text.rstrip("* ")
    colon = text.endswith((":", "："))
    if not (colon or dated or "@" in text):
        return False
    address, date, time = (bool(pattern.search(text)) for pattern in (_ADDRESS, _DATE, _TIME))
    words = [word for word in text.split() if "@" not in word]
    marked = _quote_follows(lines, end)
    if phrases.PERSONAL.search(" ".join(words)) and not (dated and time and (address or marked)):
        return False
    wrote = bool(phrases.WROTE.search(text.casefold()))
    ends_in_address = address and text.rstrip(":： ").endswith(">")
    if marked and colon:
        signs = wrote + dated + address + date + time
        return signs >= 2 or ends_in_address or (wrote and len(words) <= _FEW_WORDS)
    if marked:
        return wrote + dated + address >= 2 and not text.endswith((".", "?", "!"))
    # Without quote marks under it, everything below is lost if this is a sentence of the reply.
    if wrote and (colon or phrases.ATTRIBUTION_TAIL.fullmatch(text.rpartition(" ")[2])):
        if dated:
            return address or date or time
        return (address and (time or "<" in text)) or (date and time and len(words) <= 2 * _FEW_WORDS)
    return dated and date and ends_in_address and (time or text[0].isdigit())


def _quote_follows(lines: Sequence[str], start: int) -> bool:
    below = next_written(lines, start)
    return below < len(lines) and is_quoted(lines[below])
