"""The tables. Mail text and addresses live only in `MailText`, `DraftText`, `Contact` and `Lesson`."""

from storage.tables.ladder import Change, Draft, DraftText, Lesson, LessonKind, Rating, Rung, Slot
from storage.tables.mail import Contact, Mail, Mailbox, MailKind, MailText, Quota, Sighting, Stage, Turn
from storage.tables.slack import Card, CardKind, Digest, Notice, Priority, Shift, SlackEvent
from storage.tables.tasks import Attempt, AuditEntry, Task

__all__ = [
    "Attempt",
    "AuditEntry",
    "Card",
    "CardKind",
    "Change",
    "Contact",
    "Digest",
    "Draft",
    "DraftText",
    "Lesson",
    "LessonKind",
    "Mail",
    "MailKind",
    "MailText",
    "Mailbox",
    "Notice",
    "Priority",
    "Quota",
    "Rating",
    "Rung",
    "Shift",
    "Sighting",
    "SlackEvent",
    "Slot",
    "Stage",
    "Task",
    "Turn",
]
