"""Tournaments and their entrants, rounds that are not rated, and admins."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.add_column(
        "players", sa.Column("is_admin", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column(
        "rounds", sa.Column("rated", sa.Boolean(), nullable=False, server_default=sa.true())
    )
    op.create_table(
        "tournaments",
        sa.Column("id", Id, nullable=False),
        sa.Column("room_id", Id, nullable=False),
        sa.Column("code", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("public", sa.Boolean(), nullable=False),
        sa.Column("creator_id", Id),
        sa.Column("starts_at", sa.BigInteger(), nullable=False),
        sa.Column("rounds", sa.Integer(), nullable=False),
        sa.Column("break_ms", sa.Integer(), nullable=False),
        sa.Column("zone", sa.Text(), nullable=False),
        sa.Column("local_start", sa.Text(), nullable=False),
        sa.Column("series", sa.Text(), nullable=False),
        sa.Column("repeats", sa.Boolean(), nullable=False),
        sa.Column("rounds_played", sa.Integer(), nullable=False),
        sa.Column("next_round_at", sa.BigInteger()),
        sa.Column("gives_up_at", sa.BigInteger()),
        sa.Column("started_at", sa.BigInteger()),
        sa.Column("ended_at", sa.BigInteger()),
        sa.Column("outcome", sa.Text()),
        sa.PrimaryKeyConstraint("id", name="pk_tournaments"),
        sa.ForeignKeyConstraint(["room_id"], ["rooms.id"], name="fk_tournaments_room_id"),
        sa.ForeignKeyConstraint(["creator_id"], ["players.id"], name="fk_tournaments_creator_id"),
        sa.UniqueConstraint("room_id", name="uq_tournaments_room_id"),
        sa.UniqueConstraint("code", name="uq_tournaments_code"),
        sqlite_autoincrement=True,
    )
    for column in "creator_id", "series", "repeats", "ended_at":
        op.create_index(f"ix_tournaments_{column}", "tournaments", [column])
    op.create_table(
        "entrants",
        sa.Column("tournament_id", Id, nullable=False),
        sa.Column("player_id", Id, nullable=False),
        sa.Column("joined_at", sa.BigInteger(), nullable=False),
        sa.Column("has_left", sa.Boolean(), nullable=False),
        sa.Column("rank", sa.Integer()),
        sa.PrimaryKeyConstraint("tournament_id", "player_id", name="pk_entrants"),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournaments.id"], name="fk_entrants_tournament_id"
        ),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_entrants_player_id"),
    )
    op.create_index("ix_entrants_player_id", "entrants", ["player_id"])
