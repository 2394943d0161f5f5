"""Certified dailies, bots, and runs that pause."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.add_column(
        "players", sa.Column("is_bot", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column("players", sa.Column("bot_level", sa.Text()))
    op.create_index("ix_players_bot_level", "players", ["bot_level"])
    op.add_column("dailies", sa.Column("line", sa.JSON()))
    op.add_column("runs", sa.Column("heard_at", sa.BigInteger()))
    op.create_index("ix_runs_heard_at", "runs", ["heard_at"])
    op.create_table(
        "prepared_deals",
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("rules_version", sa.Integer(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("seed", sa.Text(), nullable=False),
        sa.Column("setup", sa.JSON(), nullable=False),
        sa.Column("line", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("game", "rules_version", "day", name="pk_prepared_deals"),
    )
    op.create_table(
        "bot_plans",
        sa.Column("run_id", Id, autoincrement=False, nullable=False),
        sa.Column("moves", sa.JSON()),
        sa.Column("due_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["run_id"], ["runs.id"], name="fk_bot_plans_run_id"),
        sa.PrimaryKeyConstraint("run_id", name="pk_bot_plans"),
    )
