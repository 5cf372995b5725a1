"""Every action and dialog, and what a click carries."""

from enum import StrEnum

from pydantic import BaseModel

COMMAND = "/proeftijd"


class Click(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    OTHER_INTENT = "other_intent"
    OPEN = "open"
    GMAIL = "gmail"
    CLAIM = "claim"
    RELEASE = "release"
    CLOSE = "close"
    APPROVE = "approve"
    EDIT_LESSON = "edit_lesson"
    CANCEL = "cancel"
    RETRY = "retry"
    ROLLBACK = "rollback"
    ACKNOWLEDGE = "acknowledge"
    SHOW_MAILBOX = "show_mailbox"


class Dialog(StrEnum):
    MAIL = "mail"
    FEEDBACK = "feedback"
    LESSON = "lesson"


class Ref(BaseModel):
    """What a button is about."""

    box: str  # The mailbox's key.
    id: int
    target: str = ""
    round: int | None = None

    def dump(self) -> str:
        return self.model_dump_json(exclude_defaults=True)
