"""Players, their sign-ins and whom they follow."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Integer,
    Table,
    Text,
    false,
)

from mahjong_server.infra.storage.schema.base import Id, metadata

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

ways_back = Table(
    "ways_back",
    metadata,
    Column("player_id", Id, ForeignKey("players.id"), primary_key=True, autoincrement=False),
    Column("hash", Text, nullable=False, unique=True),
    Column("expires_at", BigInteger, nullable=False),
)

follows = Table(
    "follows",
    metadata,
    Column("follower_id", Id, ForeignKey("players.id"), primary_key=True),
    Column("followed_id", Id, ForeignKey("players.id"), primary_key=True),
)
