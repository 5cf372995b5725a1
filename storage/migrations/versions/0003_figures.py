"""Tallies, counted evidence, and the triggers that mark them out of date."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_MARK_MAIL = """
    INSERT INTO tally_entry (mail_id, mailbox, stale, marks)
    SELECT {mail_id}, NEW.mailbox, TRUE, '[]' WHERE {mail_id} IS NOT NULL
    ON CONFLICT (mail_id) DO UPDATE SET stale = TRUE;
"""
_MARK_EVIDENCE = """
    INSERT INTO evidence_count (mailbox, intent, revision) VALUES (NEW.mailbox, NEW.intent, 1)
    ON CONFLICT (mailbox, intent) DO UPDATE SET revision = evidence_count.revision + 1;
"""
# A claim changes none of these columns, so whoever fires a trigger holds the mailbox's lock.
_WATCHED = {
    "mail": (
        "received_at, kind, intent, tokens, handover, closed_at, closed_by, answered_automatically",
        _MARK_MAIL.format(mail_id="NEW.id"),
    ),
    "draft": (
        "mode, fate, distance, rated, flagged, corrected, bad_at",
        _MARK_MAIL.format(mail_id="NEW.mail_id") + _MARK_EVIDENCE,
    ),
    "task": ("state", _MARK_MAIL.format(mail_id="NEW.mail_id")),
}


def upgrade() -> None:
    op.create_table(
        "tally",
        sa.Column("mailbox", sa.String(), primary_key=True),
        sa.Column("span", sa.String(32), primary_key=True),
        sa.Column("first_day", sa.Date(), primary_key=True),
        sa.Column("intent", sa.String(), primary_key=True),
        sa.Column("counts", sa.JSON(), nullable=False),
        sa.Column("histograms", sa.LargeBinary(), nullable=False),
    )
    op.create_table(
        "tally_entry",
        sa.Column("mail_id", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("mailbox", sa.String(), nullable=False),
        sa.Column("stale", sa.Boolean(), nullable=False),
        sa.Column("day", sa.Date()),
        sa.Column("marks", sa.JSON(), nullable=False),
    )
    op.create_index("tally_entry_by_staleness", "tally_entry", ["mailbox", "stale", "mail_id"])
    op.create_table(
        "evidence_count",
        sa.Column("mailbox", sa.String(), primary_key=True),
        sa.Column("intent", sa.String(), primary_key=True),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("counted_revision", sa.Integer()),
        sa.Column("basis", sa.String()),
        sa.Column("evidence", sa.String()),
    )
    op.execute(
        "INSERT INTO tally_entry (mail_id, mailbox, stale, marks) SELECT id, mailbox, TRUE, '[]' FROM mail"
    )
    for table, (columns, statements) in _WATCHED.items():
        _watch(table, columns, statements)


def _watch(table: str, columns: str, statements: str) -> None:
    body = f"BEGIN {statements} END"
    if op.get_bind().dialect.name == "postgresql":
        op.execute(
            f"CREATE FUNCTION mark_{table}() RETURNS trigger"
            f" AS $$ BEGIN {statements} RETURN NULL; END $$ LANGUAGE plpgsql"
        )
        body = f"EXECUTE FUNCTION mark_{table}()"
    for name, event in {"added": "INSERT", "changed": f"UPDATE OF {columns}"}.items():
        op.execute(f"CREATE TRIGGER {table}_{name} AFTER {event} ON {table} FOR EACH ROW {body}")
