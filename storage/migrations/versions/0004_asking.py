"""The team's questions, and the habits that the bot has brought up."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "asked_turn",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("mailbox", sa.String(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("asker", sa.String(), nullable=False),
        sa.Column("thread", sa.String(), nullable=False),
        sa.Column("topic", sa.String(), nullable=False),
        sa.Column("keywords", sa.Text(), nullable=False),
    )
    op.create_table(
        "raised_habit",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("mailbox", sa.String(), nullable=False),
        sa.Column("marks", sa.JSON(), nullable=False),
    )
    op.create_table(
        "learning_bookmark",
        sa.Column("mailbox", sa.String(), primary_key=True),
        sa.Column("position", sa.String(), nullable=False),
    )
