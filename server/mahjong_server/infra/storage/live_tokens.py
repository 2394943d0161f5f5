"""Finding which tokens have stopped working, whatever stopped them and in whichever process."""

from collections.abc import Collection

from sqlalchemy import Connection, bindparam, select

from mahjong_server.infra.storage.schema import players, tokens
from mahjong_server.infra.storage.transaction import in_batches

_LIVE = (
    select(tokens.c.hash)
    .join(players)
    .where(tokens.c.hash.in_(bindparam("hashes", expanding=True)), players.c.banned_at.is_(None))
)


class SignedOut(Exception):
    """A socket's token has stopped working."""


def dead_tokens(hashes: Collection[str], connection: Connection) -> set[str]:
    """Those that were revoked, or whose player is banned or deleted."""
    dead = set(hashes)
    for some in in_batches(list(dead)):
        dead.difference_update(connection.scalars(_LIVE, {"hashes": some}).all())
    return dead
