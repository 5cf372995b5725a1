"""Cutting a document into passages that can each stand as an answer."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from zoneinfo import ZoneInfo

from bot.facts.cells import read_date
from bot.facts.knowledge.blocks import END_DATE, Block
from bot.facts.values import Passage

# A section up to this size stays whole, so that a rule keeps its exceptions.
_WHOLE_SECTION = 900


@dataclass
class _Section:
    heading: str
    level: int
    title: str
    until: date | None = None
    paragraphs: list[str] = field(default_factory=list)


def passages_of(blocks: Iterable[Block], source: str, name: str, zone: ZoneInfo) -> Iterator[Passage]:
    """An end date holds for its section and those below it; at the top, for the whole document."""
    path = [_Section("", 0, name)]
    sections = path[:]
    for block in blocks:
        if block.level and not END_DATE.match(block.text):
            while path[-1].level >= block.level:
                path.pop()
            path.append(_Section(block.text, block.level, path[-1].heading or name, path[-1].until))
            sections.append(path[-1])
            continue
        for written in END_DATE.findall(block.text):
            day_first = None if "/" in written else True
            path[-1].until = read_date(written.strip(".\"' "), day_first, zone)
        if text := END_DATE.sub("", block.text).strip():
            path[-1].paragraphs.append(text)
    for section in sections:
        for text in _texts(section):
            yield Passage(
                source=source, title=section.title, heading=section.heading, text=text, until=section.until
            )


def _texts(section: _Section) -> list[str]:
    if section.heading and 0 < sum(map(len, section.paragraphs)) <= _WHOLE_SECTION:
        return ["\n\n".join(section.paragraphs)]
    groups: list[list[str]] = []
    for paragraph in section.paragraphs:
        if groups and (groups[-1][-1].endswith(":") or paragraph.startswith(("- ", "1. "))):
            groups[-1].append(paragraph)  # A list stays with the line that leads up to it.
        else:
            groups.append([paragraph])
    return ["\n\n".join(group) for group in groups]
