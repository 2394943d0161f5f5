"""Four-player tables: options, seats, hands and standings."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.add_column("rooms", sa.Column("options", sa.JSON()))
    op.add_column("members", sa.Column("seat", sa.SmallInteger()))
    op.add_column("members", sa.Column("sockets", sa.Integer(), nullable=False, server_default="0"))
    op.create_table(
        "hands",
        sa.Column("id", Id, autoincrement=False, nullable=False),
        sa.Column("public_id", sa.Text(), nullable=False),
        sa.Column("seed", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("ended_at", sa.BigInteger()),
        sa.Column("winner", sa.SmallInteger()),
        sa.Column("total", sa.Integer()),
        sa.ForeignKeyConstraint(["id"], ["instances.id"], name="fk_hands_id"),
        sa.PrimaryKeyConstraint("id", name="pk_hands"),
        sa.UniqueConstraint("public_id", name="uq_hands_public_id"),
    )
    op.create_table(
        "hand_seats",
        sa.Column("hand_id", Id, nullable=False),
        sa.Column("seat", sa.SmallInteger(), nullable=False),
        sa.Column("player_id", Id),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("stand_in", sa.Boolean(), nullable=False),
        sa.Column("payment", sa.Integer()),
        sa.ForeignKeyConstraint(["hand_id"], ["hands.id"], name="fk_hand_seats_hand_id"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_hand_seats_player_id"),
        sa.PrimaryKeyConstraint("hand_id", "seat", name="pk_hand_seats"),
    )
    op.create_index(
        "ix_hand_seats_player_id_game_hand_id", "hand_seats", ["player_id", "game", "hand_id"]
    )
    op.create_table(
        "table_standings",
        sa.Column("player_id", Id, nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("listed", sa.Boolean(), nullable=False),
        sa.Column("played", sa.Integer(), nullable=False),
        sa.Column("wins", sa.Integer(), nullable=False),
        sa.Column("sort_key", sa.BigInteger(), nullable=False),
        sa.Column("reached_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_table_standings_player_id"),
        sa.PrimaryKeyConstraint("player_id", "game", name="pk_table_standings"),
    )
    op.create_index(
        "tables_board", "table_standings", ["game", "listed", "sort_key", "reached_at", "player_id"]
    )
