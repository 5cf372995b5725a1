from datetime import date

from sqlalchemy import Index, UniqueConstraint

from storage.tables.columns import Row, prose


class KnowledgeDocument(Row, table=True):
    __tablename__ = "knowledge_document"
    __table_args__ = (UniqueConstraint("mailbox", "source"),)

    source: str = prose()
    note: str = prose()  # The Markdown of a document that comes from no file.
    version: str = ""  # What its passages were made from.
    passages: int = 0
    problem: str = prose()


class KnowledgePassage(Row, table=True):
    """Never updated: the index follows inserts and deletes."""

    __tablename__ = "knowledge_passage"
    __table_args__ = (Index("ix_knowledge_passage_source", "mailbox", "source"),)

    source: str = prose()
    title: str = prose()
    heading: str = prose()
    text: str = prose()
    until: date | None = None
    terms: str = ""  # Lower-case letters and digits, apart by spaces.
