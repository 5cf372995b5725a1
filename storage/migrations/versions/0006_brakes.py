"""A mail remembers that a person stepped in."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("mail", sa.Column("braked", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.execute("""
        UPDATE mail SET braked = true
        WHERE closed_at IS NULL AND (
            claimed_by IS NOT NULL
            OR decided_by = 'person'
            OR id IN (SELECT mail_id FROM draft WHERE flagged)
            OR id IN (SELECT mail_id FROM task WHERE reason = 'cancelled_by_person')
        )
    """)
