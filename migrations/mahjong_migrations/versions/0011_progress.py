"""The runs that count towards each player's progress, those already played included."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "progress_runs",
        sa.Column("run_id", Id, autoincrement=False, nullable=False),
        sa.Column("player_id", Id, nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("moves_made", sa.Integer(), nullable=False),
        sa.Column("sort_key", sa.BigInteger(), nullable=False),
        sa.Column("finished_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("run_id", name="pk_progress_runs"),
        sa.ForeignKeyConstraint(["run_id"], ["runs.id"], name="fk_progress_runs_run_id"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_progress_runs_player_id"),
    )
    # Left out, as they will be from now on: a bot's races, layouts of one's own, runs with no move,
    # and retries, whose clocks were set back to before they began.
    op.execute(
        """INSERT INTO progress_runs (run_id, player_id, game, moves_made, sort_key, finished_at)
        SELECT runs.id, runs.player_id, instances.game, COUNT(*), sort_key, finished_at
        FROM results
        JOIN runs ON runs.id = results.run_id
        JOIN instances ON instances.id = runs.id
        JOIN players ON players.id = runs.player_id
        JOIN moves ON moves.instance_id = runs.id
        WHERE moves.move NOT IN ('expire', 'pause', 'resign', 'resume')
        AND NOT (players.is_bot AND instances.round_id IS NOT NULL)
        AND NOT (runs.mode = 'practice' AND runs.seed IS NULL)
        AND (runs.mode = 'race' OR COALESCE(clock_starts_by >= instances.created_at, TRUE))
        GROUP BY runs.id, runs.player_id, instances.game, sort_key, finished_at"""
    )
    op.create_index("latest_runs", "progress_runs", ["player_id", "game", "run_id"])
    op.create_index(
        "personal_bests",
        "progress_runs",
        ["player_id", "game", "sort_key", "finished_at", "run_id"],
    )
