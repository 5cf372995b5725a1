"""Finding a customer's text, and taking it out."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import JSON, Column, CompoundSelect, Table, Text, cast, delete, func, or_, union, update
from sqlmodel import SQLModel, col, select

from core.ladder import Fate
from core.tasks import GMAIL_ACTIONS, UNDER_WAY
from storage.repository import Repository
from storage.sightings import DRAFT
from storage.tables import (
    Card,
    CardKind,
    Contact,
    Draft,
    DraftText,
    Lesson,
    Mail,
    MailText,
    Notice,
    Sighting,
    Stage,
    Task,
)
from storage.tables.asking import AskedTurn
from storage.tables.privacy import Erasure

# Each holds one whole address, which is the customer's or someone else's.
_ADDRESSES = {"erasure.address", "contact.name", "mail_text.address"}
_NO_WORDING: dict[str, Any] = {"text": "", "grounds": "", "facts": [], "sent": "", "feedback": ""}


@dataclass(frozen=True)
class Record:
    """The free text of one row, in any table."""

    table: str
    key: tuple[Any, ...]
    mail_id: int | None
    texts: dict[str, Any]  # By column; a JSON column gives lists and dictionaries.


def is_prose(column: Column[Any]) -> bool:
    return isinstance(getattr(column.type, "impl_instance", column.type), Text)


class Privacy(Repository):
    @property
    def is_on_a_server(self) -> bool:
        return self._session.get_bind().dialect.name != "sqlite"

    def mailboxes_with_mail(self) -> list[str]:
        """The one question that goes past this mailbox."""
        return sorted(self._session.exec(select(Mail.mailbox).distinct()))

    def add(self, erasure: Erasure) -> None:
        self._add(erasure)

    def erasure(self, task_id: int) -> Erasure:
        return self._session.exec(self._rows(Erasure).where(Erasure.task_id == task_id)).one()

    def erasure_of(self, address: str) -> Erasure | None:
        return self._first(self._rows(Erasure).where(Erasure.address == address))

    def mails_of(self, address: str) -> list[Mail]:
        """From the address, or sent to it."""
        query = self._rows(Mail).join(MailText).where(MailText.address == address)
        return self._all(query.order_by(col(Mail.id)))

    def drafts_for(self, mail_id: int) -> list[Draft]:
        return self._all(select(Draft).where(Draft.mail_id == mail_id).order_by(col(Draft.id)))

    def lessons_from(self, mail_ids: Collection[int]) -> list[Lesson]:
        return self._all(self._rows(Lesson).where(col(Lesson.mail_id).in_(mail_ids), Lesson.text != ""))

    def lessons_from_before(self, moment: datetime) -> list[Lesson]:
        """A lesson is as old as its mail or, without one, as the last that happened to its task."""
        lessons = self._rows(Lesson).where(Lesson.text != "")
        by_task = select(Task.lesson_id).where(col(Task.lesson_id).is_not(None), Task.state_since < moment)
        return [
            *self._all(lessons.join(Mail).where(Mail.received_at < moment)),
            *self._all(lessons.where(col(Lesson.mail_id).is_(None), col(Lesson.id).in_(by_task))),
        ]

    def ignored_drafts(self, mail_ids: Collection[int]) -> list[Draft]:
        return self._all(select(Draft).where(col(Draft.mail_id).in_(mail_ids), Draft.fate == Fate.IGNORED))

    def cards_of(self, mail_ids: Collection[int]) -> list[tuple[CardKind, int]]:
        """The kind and subject of the mails' own cards, and of their tasks' cards."""
        tasks = select(Task.id).where(col(Task.mail_id).in_(mail_ids))
        return [
            (kind, card.subject_id)
            for kind, subjects in ((CardKind.MAIL, mail_ids), (CardKind.TASK, tasks))
            for card in self._all(
                self._rows(Card).where(Card.kind == kind, col(Card.subject_id).in_(subjects))
            )
        ]

    def notices_about(self, mail_ids: Collection[int]) -> list[int]:
        """Those that name one of the mails, alone or in a list, and those that look their mails up."""
        query = select(Notice.id, Notice.mail_id, Notice.change_id, Notice.details)
        return [
            notice_id
            for notice_id, mail_id, change_id, details in self._session.exec(
                query.where(Notice.mailbox == self._mailbox)
            )
            if change_id or any(named in mail_ids for named in (mail_id, *_numbers(details)))
        ]

    def not_yet_updated(self, card_ids: Collection[int]) -> list[int]:
        """Of these cards, the ones of which Slack may still show an older version."""
        query = self._rows(Card).where(col(Card.due_at).is_not(None)).order_by(col(Card.id))
        return [
            card.id
            for card in self._all(query)
            if card.id in card_ids and (card.ts or card.posting_since or card.lease_until)
        ]

    def drafts_in_thread(self, thread_id: str) -> set[str]:
        """The message ids of those that the watcher saw come, and not go."""
        query = self._rows(Sighting).where(Sighting.thread_id == thread_id, Sighting.label == DRAFT)
        return {seen.gmail_id for seen in self._all(query) if seen.gone_at is None}

    def holding_text_from_before(self, moment: datetime) -> list[int]:
        """Mail ids. Feedback can be given long after the rest was dropped."""
        holding = union(
            select(MailText.mail_id), select(Draft.mail_id).join(DraftText).where(DraftText.feedback != "")
        )
        query = select(Mail.id).where(Mail.mailbox == self._mailbox, Mail.received_at < moment)
        return sorted(self._session.exec(query.where(col(Mail.id).in_(holding))))

    def at_rest(self, mail_ids: Collection[int]) -> list[Mail]:
        """Those whose text no worker, task or measurement still needs."""
        busy: CompoundSelect[Any] = union(
            select(Draft.mail_id).where(col(Draft.mail_id).in_(mail_ids), Draft.fate == Fate.OPEN),
            select(Task.mail_id).where(
                col(Task.mail_id).in_(mail_ids),
                col(Task.action).in_(GMAIL_ACTIONS),
                col(Task.state).in_(UNDER_WAY),
            ),
        )
        query = select(Mail).where(col(Mail.id).in_(mail_ids), col(Mail.id).not_in(busy))
        return self._all(query.where(col(Mail.stage).in_((Stage.OPEN, Stage.DONE))))

    def contacts_silent_since(self, moment: datetime) -> list[str]:
        query = select(MailText.address).join(Mail).where(Mail.mailbox == self._mailbox)
        silent = query.group_by(col(MailText.address)).having(func.max(Mail.received_at) < moment)
        return [one.name for one in self._all(self._rows(Contact).where(col(Contact.name).in_(silent)))]

    def drop_contacts(self, names: Collection[str]) -> None:
        self._session.exec(
            delete(Contact).where(col(Contact.mailbox) == self._mailbox, col(Contact.name).in_(names))
        )

    def drop_questions(self) -> None:
        """All of them: their keywords may be a name, or an address in pieces."""
        self._session.exec(delete(AskedTurn).filter_by(mailbox=self._mailbox))

    def drop_text(self, mail_ids: Collection[int]) -> None:
        drafts = select(Draft.id).where(col(Draft.mail_id).in_(mail_ids))
        self._session.exec(update(DraftText).where(col(DraftText.draft_id).in_(drafts)).values(_NO_WORDING))
        self._session.exec(delete(MailText).where(col(MailText.mail_id).in_(mail_ids)))

    def records(self) -> Iterator[Record]:
        """All the mailbox's free text. It follows the schema, so a new table is searched too."""
        for table in SQLModel.metadata.sorted_tables:
            yield from self._records(table)

    def rewrite(self, record: Record, change: Callable[[Record], dict[str, Any]]) -> bool:
        """Store what `change` makes of the row as it is now. False if that is no change."""
        table = SQLModel.metadata.tables[record.table]
        same_row = [column == value for column, value in zip(table.primary_key, record.key, strict=True)]
        self._session.flush()
        for current in list(self._records(table, *same_row)):
            if (texts := change(current)) != current.texts:
                self._session.connection().execute(update(table).where(*same_row).values(texts))
                self._session.expire_all()
                return True
        return False

    def _records(self, table: Table, *conditions: Any) -> Iterator[Record]:
        columns = [
            column
            for column in table.columns
            if (is_prose(column) or isinstance(column.type, JSON)) and str(column) not in _ADDRESSES
        ]
        if not columns:
            return
        source: Any = table
        if "mailbox" not in table.columns:  # It belongs to the mailbox of the row that it extends.
            [link] = table.foreign_keys
            source = table.join(link.column.table)
        owner = getattr(source, "right", table).columns
        mail_id = table.columns.get("mail_id", owner.get("mail_id"))
        # Most JSON holds only figures, of which there can be millions of rows.
        filled = or_(*(one != "" if is_prose(one) else cast(one, Text).contains("@") for one in columns))
        query = table.select().select_from(source).where(owner.mailbox == self._mailbox, filled, *conditions)
        query = query.with_only_columns(*table.primary_key, *columns, func.coalesce(mail_id, None))
        keys, names = len(table.primary_key), [column.name for column in columns]
        for row in self._session.connection().execute(query, execution_options={"yield_per": 500}):
            yield Record(table.name, row[:keys], row[-1], dict(zip(names, row[keys:-1], strict=True)))


def _numbers(details: Mapping[str, Any]) -> Iterator[int]:
    for value in details.values():
        if isinstance(value, list):
            yield from (item for item in value if isinstance(item, int))
