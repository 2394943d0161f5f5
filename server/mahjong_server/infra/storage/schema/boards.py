"""Results, and all that is derived from them."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Date,
    Double,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
)

from mahjong_server.infra.storage.schema.base import Id, metadata

# Derived from the log, and kept so that a leaderboard is one walk along an index.
results = Table(
    "results",
    metadata,
    Column("id", Id, primary_key=True),
    Column("run_id", Id, ForeignKey("runs.id"), nullable=False, unique=True),
    Column("daily_id", Id, ForeignKey("dailies.id")),
    Column("status", Text, nullable=False),
    Column("ended", Text, nullable=False),
    Column("score", Integer, nullable=False),
    Column("elapsed_ms", BigInteger, nullable=False),
    Column("details", JSON, nullable=False),
    Column("sort_key", BigInteger, nullable=False),
    Column("finished_at", BigInteger, nullable=False),
    Column("status_before_ban", Text),
    Index("daily_board", "daily_id", "status", "sort_key", "finished_at", "id"),
)

# Derived from results: the runs that count towards a player's progress, so that their latest and
# their best are each one walk along an index.
progress_runs = Table(
    "progress_runs",
    metadata,
    Column("run_id", Id, ForeignKey("runs.id"), primary_key=True, autoincrement=False),
    Column("player_id", Id, ForeignKey("players.id"), nullable=False),
    Column("game", Text, nullable=False),
    Column("moves_made", Integer, nullable=False),
    Column("sort_key", BigInteger, nullable=False),
    Column("finished_at", BigInteger, nullable=False),
    Index("latest_runs", "player_id", "game", "run_id"),
    Index("personal_bests", "player_id", "game", "sort_key", "finished_at", "run_id"),
)

# Derived from results. `period` is a week's Monday as an ISO date, or "all". Here and in `ratings`
# the sort key is the score negated, so that every board is read in ascending order.
totals = Table(
    "totals",
    metadata,
    Column("player_id", Id, ForeignKey("players.id"), primary_key=True),
    Column("game", Text, primary_key=True),
    Column("period", Text, primary_key=True),
    Column("played", Integer, nullable=False),
    Column("sort_key", BigInteger, nullable=False),
    Column("reached_at", BigInteger, nullable=False),
    Index("totals_board", "game", "period", "sort_key", "reached_at", "player_id"),
)

# A player's tries at a game that keeps records, numbered from 1. The key settles who started the
# next. The two times are derived from results, and are null where a try sets none.
tries = Table(
    "tries",
    metadata,
    Column("player_id", Id, ForeignKey("players.id"), primary_key=True),
    Column("game", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("run_id", Id, ForeignKey("runs.id"), nullable=False, unique=True),
    Column("day", Date, nullable=False),
    Column("time_ms", BigInteger),
    Column("average_ms", BigInteger),
    sqlite_with_rowid=False,
)

# Derived from tries. `period` is an ISO date, or "all". The sort key is the time.
records = Table(
    "records",
    metadata,
    Column("player_id", Id, ForeignKey("players.id"), primary_key=True),
    Column("game", Text, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("period", Text, primary_key=True),
    Column("run_id", Id, ForeignKey("runs.id"), nullable=False, index=True),
    Column("sort_key", BigInteger, nullable=False),
    Column("reached_at", BigInteger, nullable=False),
    Index("records_board", "game", "kind", "period", "sort_key", "reached_at", "player_id"),
)

ratings = Table(
    "ratings",
    metadata,
    Column("player_id", Id, ForeignKey("players.id"), primary_key=True),
    Column("game", Text, primary_key=True),
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
    Column("played", Integer, nullable=False),
    Column("wins", Integer, nullable=False),
    Column("sort_key", BigInteger, nullable=False),
    Column("reached_at", BigInteger, nullable=False),
    Index("ratings_board", "game", "sort_key", "reached_at", "player_id"),
)

# Where a banned player's rows of `ratings` wait, off the board.
banned_ratings = Table(
    "banned_ratings",
    metadata,
    Column("player_id", Id, ForeignKey("players.id"), primary_key=True),
    Column("game", Text, primary_key=True),
    *(Column(c.name, c.type, nullable=False) for c in ratings.c if not c.primary_key),
)

# Derived from hands. A person is `listed` from their first finished hand, unless banned.
table_standings = Table(
    "table_standings",
    metadata,
    Column("player_id", Id, ForeignKey("players.id"), primary_key=True),
    Column("game", Text, primary_key=True),
    Column("listed", Boolean, nullable=False),
    Column("played", Integer, nullable=False),
    Column("wins", Integer, nullable=False),
    Column("sort_key", BigInteger, nullable=False),
    Column("reached_at", BigInteger, nullable=False),
    Index("tables_board", "game", "listed", "sort_key", "reached_at", "player_id"),
)

# A long board is cut into buckets, so that a rank is a short sum and a short count. Each row is
# a bucket's last place and its size. Triggers on the boards' tables keep the sizes true, so a
# migration that rebuilds one of those tables must make its triggers again.
rank_buckets = Table(
    "stretches",  # Its name in every database that has been released.
    metadata,
    Column("board", Text, primary_key=True),
    Column("sort_key", BigInteger, primary_key=True),
    Column("reached_at", BigInteger, primary_key=True),
    Column("row_id", BigInteger, primary_key=True),
    Column("size", Integer, nullable=False),
    sqlite_with_rowid=False,
)
