"""Deals, the move log, runs and hands."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Date,
    ForeignKey,
    Index,
    Integer,
    SmallInteger,
    Table,
    Text,
    UniqueConstraint,
    text,
)

from mahjong_server.infra.storage.schema.base import Id, metadata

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
