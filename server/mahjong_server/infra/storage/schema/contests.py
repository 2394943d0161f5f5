"""Rooms, their rounds, and tournaments."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Integer,
    SmallInteger,
    Table,
    Text,
    UniqueConstraint,
    true,
)

from mahjong_server.infra.storage.schema.base import Id, metadata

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
