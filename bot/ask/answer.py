from dataclasses import dataclass


@dataclass(frozen=True)
class Quote:
    text: str
    source: str = ""


@dataclass(frozen=True)
class Answer:
    """Plain text throughout, so that nothing in it can format, link or notify."""

    lead: str
    quotes: tuple[Quote, ...] = ()
