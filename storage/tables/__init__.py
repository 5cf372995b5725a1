"""The tables. Customers' text and addresses live only in the `prose` columns, which can be erased."""

from storage.tables.asking import AskedTurn, LearningBookmark, RaisedHabit
from storage.tables.figures import EvidenceCount, Span, TallyEntry, TallyRow
from storage.tables.knowledge import KnowledgeDocument, KnowledgePassage
from storage.tables.ladder import Change, Draft, DraftText, Lesson, LessonKind, Rating, Rung, Slot
from storage.tables.mail import Contact, Mail, Mailbox, MailKind, MailText, Quota, Sighting, Stage, Turn
from storage.tables.privacy import Erasure
from storage.tables.slack import Card, CardKind, Digest, Notice, Priority, Shift, SlackEvent
from storage.tables.tasks import Attempt, AuditEntry, Task

__all__ = [
    "AskedTurn",
    "Attempt",
    "AuditEntry",
    "Card",
    "CardKind",
    "Change",
    "Contact",
    "Digest",
    "Draft",
    "DraftText",
    "Erasure",
    "EvidenceCount",
    "KnowledgeDocument",
    "KnowledgePassage",
    "LearningBookmark",
    "Lesson",
    "LessonKind",
    "Mail",
    "MailKind",
    "MailText",
    "Mailbox",
    "Notice",
    "Priority",
    "Quota",
    "RaisedHabit",
    "Rating",
    "Rung",
    "Shift",
    "Sighting",
    "SlackEvent",
    "Slot",
    "Span",
    "Stage",
    "TallyEntry",
    "TallyRow",
    "Task",
    "Turn",
]
