"""Finding which tokens have stopped working, whatever stopped them and in whichever process."""

from collections.abc import Collection

from pydantic_core import to_json
from sqlalchemy import Connection, text

# Every commit asks this, so the hashes go as one value and usually no row comes back.
_DEAD = {
    dialect: text(
        f"""SELECT value FROM {elements} WHERE (
            SELECT 1 FROM tokens JOIN players ON players.id = tokens.player_id
            WHERE tokens.hash = value AND players.banned_at IS NULL
        ) IS NULL"""
    )
    for dialect, elements in {
        "sqlite": "json_each(:hashes)",
        "postgresql": "json_array_elements_text(CAST(:hashes AS text)::json)",
    }.items()
}


class SignedOut(Exception):
    """A socket's token has stopped working."""


def dead_tokens(hashes: Collection[str], connection: Connection) -> set[str]:
    """Those that were revoked, or whose player is banned or deleted."""
    if not hashes:
        return set()
    asked = {"hashes": to_json(list(hashes)).decode()}
    return set(connection.scalars(_DEAD[connection.dialect.name], asked))
