"""Closing the sockets whose tokens have stopped working.

This only tells them. It is the move log that refuses their moves, from the very instant.
"""

import asyncio
from contextlib import suppress
from functools import partial
from weakref import WeakKeyDictionary

from sqlalchemy import select

from mahjong_protocol.problems import Code
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.sockets import Socket
from mahjong_server.infra.storage.database import Database
from mahjong_server.infra.storage.live_tokens import SignedOut, dead_tokens
from mahjong_server.infra.storage.schema import players
from mahjong_server.players.credentials import token_hash
from mahjong_server.players.service import Player, PlayerService, banned

_CHECKS_AT_ONCE = 1_000
_CLOSE_TIMEOUT_S = 1


class SignedInSockets:
    def __init__(self, database: Database, accounts: PlayerService) -> None:
        self._database = database
        self._accounts = accounts
        self._player_ids: WeakKeyDictionary[Socket, int] = WeakKeyDictionary()
        self._unchecked: list[tuple[Socket, int]] = []

    async def recognise(self, socket: Socket, token: str) -> Player:
        """The token's player. From now on the socket lasts only as long as the token."""
        player = await self._accounts.recognise(token)
        socket.token_hash, self._player_ids[socket] = token_hash(token), player.id
        return player

    def player_ids(self) -> set[int]:
        return {player_id for socket, player_id in self._player_ids.items() if socket.is_open}

    async def close_revoked(self) -> None:
        if not self._unchecked:
            self._unchecked = [each for each in self._player_ids.items() if each[0].is_open]
        some, self._unchecked = self._unchecked[:_CHECKS_AT_ONCE], self._unchecked[_CHECKS_AT_ONCE:]
        if not some:
            return
        hashes = {socket.token_hash for socket, _ in some if socket.token_hash}
        async with self._database.read() as connection:
            if not (dead := await connection.run_sync(partial(dead_tokens, hashes))):
                return
            ending = {socket: player_id for socket, player_id in some if socket.token_hash in dead}
            owners = select(players).where(players.c.id.in_(set(ending.values())))
            reasons = {
                row.id: SignedOut() if row.banned_at is None else banned(row.ban_reason)
                for row in await connection.execute(owners)
            }
        deleted = Problem(Code.NO_SUCH_PLAYER, "This account has been deleted.")
        with suppress(TimeoutError):  # A dead socket may never take the close.
            async with asyncio.timeout(_CLOSE_TIMEOUT_S):
                await asyncio.gather(
                    *(socket.close_for(reasons.get(id_, deleted)) for socket, id_ in ending.items())
                )
