"""Knowledge, and its full-text index."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

# The terms are stemmed already. Either index takes them as they are, so both find the same passages.
_INDEX = {
    "sqlite": (
        """CREATE VIRTUAL TABLE knowledge_index USING fts5(
            terms, content=knowledge_passage, content_rowid=id, tokenize=ascii, detail=none)""",
        """CREATE TRIGGER knowledge_added AFTER INSERT ON knowledge_passage BEGIN
            INSERT INTO knowledge_index (rowid, terms) VALUES (new.id, new.terms); END""",
        """CREATE TRIGGER knowledge_removed AFTER DELETE ON knowledge_passage BEGIN
            INSERT INTO knowledge_index (knowledge_index, rowid, terms) VALUES ('delete', old.id, old.terms);
            END""",
    ),
    "postgresql": (
        """CREATE TABLE knowledge_index (
            rowid integer PRIMARY KEY REFERENCES knowledge_passage ON DELETE CASCADE,
            terms tsvector NOT NULL)""",
        "CREATE INDEX ON knowledge_index USING gin (terms) WITH (fastupdate = off)",
        """CREATE FUNCTION knowledge_added() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            INSERT INTO knowledge_index VALUES (NEW.id, array_to_tsvector(string_to_array(NEW.terms, ' ')));
            RETURN NULL; END $$""",
        """CREATE TRIGGER knowledge_added AFTER INSERT ON knowledge_passage
            FOR EACH ROW EXECUTE FUNCTION knowledge_added()""",
    ),
}


def upgrade() -> None:
    op.create_table(
        "knowledge_document",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("mailbox", sa.String(), nullable=False),
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("note", sa.Text(), nullable=False),
        sa.Column("version", sa.String(), nullable=False),
        sa.Column("passages", sa.Integer(), nullable=False),
        sa.Column("problem", sa.Text(), nullable=False),
        sa.UniqueConstraint("mailbox", "source"),
    )
    op.create_table(
        "knowledge_passage",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("mailbox", sa.String(), nullable=False),
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("heading", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("until", sa.Date(), nullable=True),
        sa.Column("terms", sa.String(), nullable=False),
    )
    op.create_index("ix_knowledge_passage_source", "knowledge_passage", ["mailbox", "source"])
    for statement in _INDEX[op.get_bind().dialect.name]:
        op.execute(statement)
