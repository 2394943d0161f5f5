"""A player's sign-ins, and revoking them."""

from sqlalchemy import delete, select

from mahjong_protocol.players import Session
from mahjong_protocol.problems import Code
from mahjong_server.infra.clock import to_datetime
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.storage.schema import tokens
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.players.credentials import token_hash

_ID_DIGITS = 12


async def sessions_of(connection: Transaction, player_id: int, token: str) -> list[Session]:
    """The oldest first. `token` is the current one."""
    query = select(tokens).filter_by(player_id=player_id).order_by(*tokens.c["created_at", "hash"])
    return [
        Session(
            id=_session_id(row.hash),
            created_at=to_datetime(row.created_at),
            device=row.device,
            current=row.hash == token_hash(token),
        )
        for row in await connection.execute(query)
    ]


async def revoke_token(connection: Transaction, token: str) -> None:
    await connection.execute(delete(tokens).filter_by(hash=token_hash(token)))


async def revoke_others(connection: Transaction, player_id: int, token: str) -> None:
    others = tokens.c.player_id == player_id, tokens.c.hash != token_hash(token)
    await connection.execute(delete(tokens).where(*others))


async def revoke_session(connection: Transaction, player_id: int, session_id: str) -> None:
    hashes = await connection.scalars(select(tokens.c.hash).filter_by(player_id=player_id))
    by_id = {_session_id(stored): stored for stored in hashes}
    if session_id not in by_id:
        raise Problem(Code.NO_SUCH_SESSION, "You have no sign-in with that id.")
    await connection.execute(delete(tokens).filter_by(hash=by_id[session_id]))


def _session_id(stored_hash: str) -> str:
    # Hashed again, so that no part of what is stored leaves the server.
    return token_hash(stored_hash)[:_ID_DIGITS]
