"""Tries, their records, and the triggers that count the boards of records."""

from importlib import import_module

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
# A released revision never changes, so its triggers are safe to make again for another table.
_stretches = import_module("mahjong_migrations.versions.0004_stretches")


def upgrade() -> None:
    op.create_table(
        "tries",
        sa.Column("player_id", Id, nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("run_id", Id, nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("time_ms", sa.BigInteger()),
        sa.Column("average_ms", sa.BigInteger()),
        sa.PrimaryKeyConstraint("player_id", "game", "number", name="pk_tries"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_tries_player_id"),
        sa.ForeignKeyConstraint(["run_id"], ["runs.id"], name="fk_tries_run_id"),
        sa.UniqueConstraint("run_id", name="uq_tries_run_id"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "records",
        sa.Column("player_id", Id, nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("period", sa.Text(), nullable=False),
        sa.Column("run_id", Id, nullable=False),
        sa.Column("sort_key", sa.BigInteger(), nullable=False),
        sa.Column("reached_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("player_id", "game", "kind", "period", name="pk_records"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_records_player_id"),
        sa.ForeignKeyConstraint(["run_id"], ["runs.id"], name="fk_records_run_id"),
    )
    op.create_index("ix_records_run_id", "records", ["run_id"])
    op.create_index(
        "records_board",
        "records",
        ["game", "kind", "period", "sort_key", "reached_at", "player_id"],
    )
    recount = _stretches._RECOUNT.format(
        change="{change}",
        board="'records ' || ROW.game || ' ' || ROW.kind || ' ' || ROW.period",
        ties="ROW.reached_at, ROW.player_id",
        is_listed="TRUE",
    )
    leaving = recount.format(change="- 1").replace("ROW.", "OLD.")
    joining = recount.format(change="+ 1").replace("ROW.", "NEW.")
    is_sqlite = op.get_bind().dialect.name == "sqlite"
    watch = _stretches._watch_in_sqlite if is_sqlite else _stretches._watch_in_postgres
    watch("records", "TRUE", leaving, joining)
