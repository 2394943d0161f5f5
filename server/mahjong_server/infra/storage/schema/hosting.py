"""What the server and its host keep about the server itself."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Date,
    ForeignKey,
    Integer,
    Table,
    Text,
)

from mahjong_server.infra.storage.schema.base import Id, metadata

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
