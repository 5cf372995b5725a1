"""How large and how deep a mail may be. Past a limit it goes to a person."""

from dataclasses import dataclass

from core.mail import UnreadableMail


@dataclass(frozen=True)
class Limit:
    most: int
    unit: str

    def check(self, amount: int) -> None:
        if amount > self.most:
            raise UnreadableMail(f"the mail has more than {self.most:,} {self.unit}")


BYTES = Limit(40_000_000, "bytes")  # Gmail's 25 MB of attachments take 36 MB on the wire.
LINES = Limit(700_000, "lines")
HEADER_CHARACTERS = Limit(250_000, "characters of headers")
PARTS = Limit(500, "MIME parts")
MIME_DEPTH = Limit(20, "levels of MIME nesting")
TEXT_BYTES = Limit(5_000_000, "bytes of text")
HTML_TAGS = Limit(100_000, "HTML tags")
HTML_ATTRIBUTES = Limit(1_000, "attributes on one HTML tag")
HTML_REOPENED = Limit(500_000, "HTML formatting tags to reopen")
HTML_DEPTH = Limit(512, "levels of HTML nesting")
