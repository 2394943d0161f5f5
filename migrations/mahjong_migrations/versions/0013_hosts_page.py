"""The host's page: the server's name, the log, ways back in, visits and the last backup."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.add_column("invitations", sa.Column("label", sa.Text()))
    op.create_table(
        "server_texts",
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("key", name="pk_server_texts"),
    )
    op.create_table(
        "last_backup",
        sa.Column("taken_at", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.PrimaryKeyConstraint("taken_at", name="pk_last_backup"),
    )
    op.create_table(
        "ways_back",
        sa.Column("player_id", Id, autoincrement=False, nullable=False),
        sa.Column("hash", sa.Text(), nullable=False),
        sa.Column("expires_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("player_id", name="pk_ways_back"),
        sa.UniqueConstraint("hash", name="uq_ways_back_hash"),
        _to_player("ways_back", "player_id"),
    )
    op.create_table(
        "admin_log",
        sa.Column("id", Id, nullable=False),
        sa.Column("done_at", sa.BigInteger(), nullable=False),
        sa.Column("admin_id", Id),
        sa.Column("shell_user", sa.Text()),
        sa.Column("action", sa.Text(), nullable=False),
        sa.Column("player_id", Id),
        sa.Column("detail", sa.Text()),
        sa.Column("run_id", sa.Text()),
        sa.PrimaryKeyConstraint("id", name="pk_admin_log"),
        _to_player("admin_log", "admin_id"),
        _to_player("admin_log", "player_id"),
    )
    op.create_table(
        "visits",
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("player_id", Id, nullable=False),
        sa.Column("seen_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("day", "player_id", name="pk_visits"),
        _to_player("visits", "player_id"),
    )
    # Of the days before this, only who raced the daily is known.
    op.execute(
        """INSERT INTO visits (day, player_id, seen_at)
        SELECT dailies.day, runs.player_id, MAX(instances.created_at)
        FROM runs
        JOIN dailies ON dailies.id = runs.daily_id
        JOIN instances ON instances.id = runs.id
        WHERE runs.ranked
        AND dailies.day IN (SELECT DISTINCT day FROM dailies ORDER BY day DESC LIMIT 30)
        GROUP BY dailies.day, runs.player_id"""
    )
    op.create_index("ix_admin_log_admin_id", "admin_log", ["admin_id"])
    op.create_index("ix_admin_log_player_id", "admin_log", ["player_id"])
    op.create_index("ix_visits_player_id", "visits", ["player_id"])


def _to_player(table: str, column: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], ["players.id"], name=f"fk_{table}_{column}")
