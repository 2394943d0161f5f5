"""The tables as they are today. Instants are milliseconds since 1970, in UTC."""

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
    MetaData,
    SmallInteger,
    Table,
    Text,
    UniqueConstraint,
    false,
    text,
    true,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)

# SQLite numbers a key by itself only if its type is spelled INTEGER.
Id = BigInteger().with_variant(Integer, "sqlite")

# Players and instances can be deleted, and SQLite would give their ids out again while a socket
# still holds them. `sqlite_autoincrement` stops that.
players = Table(
    "players",
    metadata,
    Column("id", Id, primary_key=True),
    Column("name", Text, nullable=False),
    Column("name_key", Text, nullable=False, unique=True),
    Column("recovery_hash", Text, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("banned_at", BigInteger),
    Column("ban_reason", Text),
    Column("is_bot", Boolean, nullable=False, server_default=false()),
    Column("bot_level", Text, index=True),  # Only for the bots that the server itself plays.
    # Set for a later namesake, whose `name_key` is then only a placeholder.
    Column("shared_key", Text, index=True),
    Column("search_key", Text),  # Null where it is the same as `name_key`.
    Column("is_admin", Boolean, nullable=False, server_default=false()),
    sqlite_autoincrement=True,
)

tokens = Table(
    "tokens",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("player_id", Id, ForeignKey("players.id"), nullable=False, index=True),
    Column("created_at", BigInteger, nullable=False),
    Column("device", Text),
    # A link code lives in the row of the sign-in that made it, so revoking that ends it too.
    Column("link_hash", Text, index=True, unique=True),
    Column("link_expires_at", BigInteger),
)

invitations = Table(
    "invitations",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("uses_left", Integer, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("label", Text),
)

dailies = Table(
    "dailies",
    metadata,
    Column("id", Id, primary_key=True),
    Column("game", Text, nullable=False),
    Column("day", Date, nullable=False),
    Column("number", Integer, nullable=False),
    Column("rules_version", Integer, nullable=False),
    Column("seed", Text, nullable=False),
    Column("setup", JSON, nullable=False),
    Column("commitment", Text, nullable=False),
    Column("closes_at", BigInteger, nullable=False),
    Column("reveals_at", BigInteger, nullable=False),
    Column("line", JSON(none_as_null=True)),  # The solver's. The first release dealt without one.
    UniqueConstraint("game", "day"),
)

# All that outlasts a deleted account: that its name has had a ranked try, until that day closes.
spent_tries = Table(
    "spent_tries",
    metadata,
    Column("daily_id", Id, ForeignKey("dailies.id"), primary_key=True),
    Column("name_hash", Text, primary_key=True),
)

# Deals for days to come. They wait here, since a day's hours are fixed only when it begins.
prepared_deals = Table(
    "prepared_deals",
    metadata,
    Column("game", Text, primary_key=True),
    Column("rules_version", Integer, primary_key=True),
    Column("day", Date, primary_key=True),
    Column("seed", Text, nullable=False),
    Column("setup", JSON, nullable=False),
    Column("line", JSON, nullable=False),
)

# One playing of any game. `deadline` is when the server next moves by itself, if ever.
instances = Table(
    "instances",
    metadata,
    Column("id", Id, primary_key=True),
    Column("game", Text, nullable=False),
    Column("rules_version", Integer, nullable=False),
    Column("setup", JSON, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("deadline", BigInteger, index=True),
    Column("round_id", Id, ForeignKey("rounds.id"), index=True),
    sqlite_autoincrement=True,
)

# The move log. Its key settles who wrote. `actor` is a seat, or null for the server.
moves = Table(
    "moves",
    metadata,
    Column("instance_id", Id, ForeignKey("instances.id"), primary_key=True),
    Column("seq", Integer, primary_key=True),
    Column("actor", SmallInteger),
    Column("move", Text, nullable=False),
    Column("at", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

runs = Table(
    "runs",
    metadata,
    Column("id", Id, ForeignKey("instances.id"), primary_key=True, autoincrement=False),
    Column("public_id", Text, nullable=False, unique=True),
    Column("player_id", Id, ForeignKey("players.id"), nullable=False),
    Column("mode", Text, nullable=False),
    Column("daily_id", Id, ForeignKey("dailies.id")),
    Column("ranked", Boolean, nullable=False),
    Column("seed", Text),
    Column("clock_starts_by", BigInteger),
    # How many sockets have taken the run, so that the older can be told, in whatever process.
    Column("sockets", Integer, nullable=False, server_default="0"),
    # Where the game can pause: when a socket was last known to be there. Null once it has gone.
    Column("heard_at", BigInteger, index=True),
    Column("connected_at", BigInteger),  # When the latest of those sockets came.
    # The public id of the run whose deal this one took. That run may since have been deleted.
    Column("retry_of", Text),
    Index(None, "player_id", "id"),
    Index(
        "one_ranked_attempt",
        "player_id",
        "daily_id",
        unique=True,
        sqlite_where=text("ranked = 1"),
        postgresql_where=text("ranked"),
    ),
)

# A racing bot's whole game, as [move, ms after “go”], and when it next needs attention.
bot_plans = Table(
    "bot_plans",
    metadata,
    Column("run_id", Id, ForeignKey("runs.id"), primary_key=True, autoincrement=False),
    Column("moves", JSON(none_as_null=True)),
    Column("due_at", BigInteger, nullable=False),
)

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

# The server's processes. Each has stored all that it had heard by `stored_until`. `pulses` rises
# every second, and is null once the process has stopped.
processes = Table(
    "processes",
    metadata,
    Column("id", Text, primary_key=True),
    Column("pulses", BigInteger),
    Column("stored_until", BigInteger, nullable=False),
)

outages = Table(
    "outages",
    metadata,
    Column("id", Id, primary_key=True),
    Column("began_at", BigInteger, nullable=False),
    Column("ended_at", BigInteger, nullable=False),
    Column("was_stalled", Boolean, nullable=False),
)

follows = Table(
    "follows",
    metadata,
    Column("follower_id", Id, ForeignKey("players.id"), primary_key=True),
    Column("followed_id", Id, ForeignKey("players.id"), primary_key=True),
)

# A room that has closed gives up its code. A tournament's room never has one.
rooms = Table(
    "rooms",
    metadata,
    Column("id", Id, primary_key=True),
    Column("code", Text, unique=True),
    Column("game", Text, nullable=False),
    Column("public", Boolean, nullable=False),
    Column("host_id", Id, ForeignKey("players.id")),
    Column("changed_at", BigInteger, nullable=False),
    Column("options", JSON(none_as_null=True)),
)

members = Table(
    "members",
    metadata,
    Column("room_id", Id, ForeignKey("rooms.id"), primary_key=True),
    Column("player_id", Id, ForeignKey("players.id"), primary_key=True),
    Column("ready", Boolean, nullable=False),
    Column("joined_at", BigInteger, nullable=False),
    Column("seen_at", BigInteger, nullable=False),
    Column("seat", SmallInteger),
    # How many of their sockets have come to the room's table, so that the older can be told.
    Column("sockets", Integer, nullable=False, server_default="0"),
)

# `ends_by` is null during the countdown. It comes forward whenever `key_to_beat` improves.
rounds = Table(
    "rounds",
    metadata,
    Column("id", Id, primary_key=True),
    Column("room_id", Id, ForeignKey("rooms.id"), nullable=False),
    Column("number", Integer, nullable=False),
    Column("starts_at", BigInteger, nullable=False),
    Column("ends_by", BigInteger),
    Column("key_to_beat", BigInteger),
    Column("ended_at", BigInteger, index=True),
    Column("interruption", Text),
    Column("rated", Boolean, nullable=False, server_default=true()),
    UniqueConstraint("room_id", "number"),
)

contestants = Table(
    "contestants",
    metadata,
    Column("round_id", Id, ForeignKey("rounds.id"), primary_key=True),
    Column("player_id", Id, ForeignKey("players.id"), primary_key=True),
    Column("place", Integer),
    Column("points", Integer),
    Column("rating", Integer),
    Column("rating_change", Integer),
    Column("left_at", BigInteger),  # If they left the room in play: when they were last there.
)

# Until it has ended, one with neither `next_round_at` nor `gives_up_at` has a round in play.
# Those of a weekly series share `series`, and only the latest `repeats`. `local_start` is the time
# on a wall clock in `zone`, which may be one that the clocks skipped.
tournaments = Table(
    "tournaments",
    metadata,
    Column("id", Id, primary_key=True),
    Column("room_id", Id, ForeignKey("rooms.id"), nullable=False, unique=True),
    Column("code", Text, nullable=False, unique=True),
    Column("name", Text, nullable=False),
    Column("game", Text, nullable=False),
    Column("public", Boolean, nullable=False),
    Column("creator_id", Id, ForeignKey("players.id"), index=True),
    Column("starts_at", BigInteger, nullable=False),
    Column("rounds", Integer, nullable=False),
    Column("break_ms", Integer, nullable=False),
    Column("zone", Text, nullable=False),
    Column("local_start", Text, nullable=False),
    Column("series", Text, nullable=False, index=True),
    Column("repeats", Boolean, nullable=False, index=True),
    Column("rounds_played", Integer, nullable=False),
    Column("next_round_at", BigInteger),
    Column("gives_up_at", BigInteger),
    Column("started_at", BigInteger),
    Column("ended_at", BigInteger, index=True),
    Column("outcome", Text),
    sqlite_autoincrement=True,
)

# `rank` is derived from results once the tournament has finished, for those who scored.
entrants = Table(
    "entrants",
    metadata,
    Column("tournament_id", Id, ForeignKey("tournaments.id"), primary_key=True),
    Column("player_id", Id, ForeignKey("players.id"), primary_key=True, index=True),
    Column("joined_at", BigInteger, nullable=False),
    Column("has_left", Boolean, nullable=False),
    Column("rank", Integer),
)

# One hand at a table of four. The last three columns are null unless it was played to its end.
hands = Table(
    "hands",
    metadata,
    Column("id", Id, ForeignKey("instances.id"), primary_key=True, autoincrement=False),
    Column("public_id", Text, nullable=False, unique=True),
    Column("seed", Text, nullable=False),
    Column("number", Integer, nullable=False),
    Column("ended_at", BigInteger),
    Column("winner", SmallInteger),
    Column("total", Integer),
)

# A deleted player leaves a seat with no id, since the hand is three other people's too. `stand_in`
# is as at the deal. `game` is repeated here so that a profile is one walk along an index.
hand_seats = Table(
    "hand_seats",
    metadata,
    Column("hand_id", Id, ForeignKey("hands.id"), primary_key=True),
    Column("seat", SmallInteger, primary_key=True),
    Column("player_id", Id, ForeignKey("players.id")),
    Column("game", Text, nullable=False),
    Column("stand_in", Boolean, nullable=False),
    Column("payment", Integer),
    Index(None, "player_id", "game", "hand_id"),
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

# The server's "name" and its "notice", where the host has set them.
server_texts = Table(
    "server_texts",
    metadata,
    Column("key", Text, primary_key=True),
    Column("text", Text, nullable=False),
)

last_backup = Table(
    "last_backup", metadata, Column("taken_at", BigInteger, primary_key=True, autoincrement=False)
)

ways_back = Table(
    "ways_back",
    metadata,
    Column("player_id", Id, ForeignKey("players.id"), primary_key=True, autoincrement=False),
    Column("hash", Text, nullable=False, unique=True),
    Column("expires_at", BigInteger, nullable=False),
)

# Each entry is by an admin or by a user at the shell. With neither, its admin has been deleted.
admin_log = Table(
    "admin_log",
    metadata,
    Column("id", Id, primary_key=True),
    Column("done_at", BigInteger, nullable=False),
    Column("admin_id", Id, ForeignKey("players.id"), index=True),
    Column("shell_user", Text),
    Column("action", Text, nullable=False),
    Column("player_id", Id, ForeignKey("players.id"), index=True),
    Column("detail", Text),
    Column("run_id", Text),  # Its public id.
)

# The recent days on which a player was here, and when they were last seen on each.
visits = Table(
    "visits",
    metadata,
    Column("day", Date, primary_key=True),
    Column("player_id", Id, ForeignKey("players.id"), primary_key=True, index=True),
    Column("seen_at", BigInteger, nullable=False),
)

# One row, from the first start with a webhook. No news from before `since` is posted. Its lock
# settles which process posts next.
announcer = Table(
    "announcer",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("since", BigInteger, nullable=False),
    Column("next_post_at", BigInteger, nullable=False),
    Column("is_gone", Boolean, nullable=False),
)

# How the posting of each piece of news went. With no `retry_at`, it is never sent again.
announcements = Table(
    "announcements",
    metadata,
    Column("key", Text, primary_key=True),
    Column("tries", Integer, nullable=False),
    Column("tried_at", BigInteger, nullable=False),
    Column("outcome", Text, nullable=False),
    Column("report", Text, nullable=False),
    Column("retry_at", BigInteger),
)
