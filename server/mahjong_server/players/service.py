"""Creating players and recognising them."""

from collections.abc import Callable
from typing import Any, NamedTuple

from sqlalchemy import Row, bindparam, insert, select, update

from mahjong_protocol.players import Joined, LinkCode, Linked, SignedIn
from mahjong_protocol.problems import Code
from mahjong_server.infra.clock import Clock
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.storage.database import AlreadyWritten, Database
from mahjong_server.infra.storage.schema import players, tokens
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.players import credentials
from mahjong_server.players.invitations import spend_invitation
from mahjong_server.players.names import find_player, is_called, is_taken, name_columns
from mahjong_server.players.ways_back import replace_recovery_code, spend_way_back

_LINK_LIFETIME_MS = 5 * 60_000
_BY_TOKEN = select(players).join(tokens).where(tokens.c.hash == bindparam("hash"))


class Player(NamedTuple):
    id: int
    name: str
    is_bot: bool = False
    is_admin: bool = False


async def player_named(connection: Transaction, name: str) -> Row[Any]:
    player = await find_player(connection, name)
    if player is None:
        raise Problem(Code.NO_SUCH_PLAYER, "No player here has that name.")
    return player


class PlayerService:
    def __init__(
        self,
        database: Database,
        clock: Clock,
        invite_only: bool = False,
        note_visit: Callable[[int], None] = lambda _: None,
    ) -> None:
        self._database = database
        self._clock = clock
        self.is_invite_only = invite_only
        self._note_visit = note_visit

    async def join(
        self, name: str, invite: str | None = None, is_bot: bool = False, device: str | None = None
    ) -> Joined:
        code = credentials.new_recovery_code()
        new_player = insert(players).values(
            **name_columns(name),
            recovery_hash=credentials.recovery_hash(code),
            created_at=self._clock(),
            is_bot=is_bot,
        )
        try:
            async with self._database.write() as connection:
                await spend_invitation(connection, invite, self.is_invite_only)
                if await is_taken(connection, name):
                    raise AlreadyWritten
                inserted = await connection.execute(new_player.returning(players.c.id))
                token = await self._issue_token(connection, inserted.scalar_one(), device)
        except AlreadyWritten:
            raise Problem(Code.NAME_TAKEN, "That name is taken on this server.") from None
        return Joined(name=name, token=token, recovery_code=code)

    async def sign_in(self, name: str, recovery_code: str, device: str | None = None) -> SignedIn:
        query = select(players).where(
            is_called(name),
            players.c.recovery_hash == credentials.recovery_hash(recovery_code),
        )
        async with self._database.write() as connection:
            player = (await connection.execute(query)).first()
            if player is None:
                raise Problem(Code.WRONG_RECOVERY_CODE, "That name and code do not go together.")
            return await self._admit(connection, player, device)

    async def new_link_code(self, token: str) -> LinkCode:
        """Replaces any that this sign-in made before."""
        code, expires_at = credentials.new_link_code(), self._clock() + _LINK_LIFETIME_MS
        async with self._database.write() as connection:
            await connection.execute(
                update(tokens)
                .filter_by(hash=credentials.token_hash(token))
                .values(link_hash=credentials.link_hash(code), link_expires_at=expires_at)
            )
        return LinkCode(code=code, expires_in_ms=_LINK_LIFETIME_MS)

    async def sign_in_by_link(self, code: str, device: str | None) -> Linked:
        """Takes another device's link code, or a host's way back in."""
        spending = (
            update(tokens)
            .filter_by(link_hash=credentials.link_hash(code))
            .where(tokens.c.link_expires_at > self._clock())
            .values(link_hash=None, link_expires_at=None)
            .returning(tokens.c.player_id)
        )
        async with self._database.write() as connection:
            recovery_code = None
            if player_id := await spend_way_back(connection, code, self._clock()):
                recovery_code = await replace_recovery_code(connection, player_id)
            elif (player_id := await connection.scalar(spending)) is None:
                raise Problem(
                    Code.WRONG_LINK_CODE,
                    "That code is wrong, used or too old. "
                    "Make a new one on your other device, or ask the server's host.",
                )
            player = (await connection.execute(select(players).filter_by(id=player_id))).one()
            signed_in = await self._admit(connection, player, device)
        return Linked(**signed_in.model_dump(), recovery_code=recovery_code)

    async def require_recovery_code(self, player: Player, recovery_code: str) -> None:
        query = select(players.c.id).filter_by(
            id=player.id, recovery_hash=credentials.recovery_hash(recovery_code)
        )
        async with self._database.read() as connection:
            if await connection.scalar(query) is None:
                raise Problem(Code.WRONG_RECOVERY_CODE, "That is not your recovery code.")

    async def recognise(self, token: str) -> Player:
        """Raises a `Problem` that says why the token is no good."""
        async with self._database.read() as connection:
            found = await connection.execute(_BY_TOKEN, {"hash": credentials.token_hash(token)})
        player = found.first()
        if player is None:
            raise Problem(Code.UNAUTHORIZED, "This server does not know that token. Sign in again.")
        if player.banned_at is not None:
            raise banned(player.ban_reason)
        self._note_visit(player.id)
        return Player(player.id, player.name, player.is_bot, player.is_admin)

    async def _admit(
        self, connection: Transaction, player: Row[Any], device: str | None
    ) -> SignedIn:
        if player.banned_at is not None:
            raise banned(player.ban_reason)
        token = await self._issue_token(connection, player.id, device)
        return SignedIn(name=player.name, token=token)

    async def _issue_token(
        self, connection: Transaction, player_id: int, device: str | None
    ) -> str:
        token = credentials.new_token()
        await connection.execute(
            insert(tokens).values(
                hash=credentials.token_hash(token),
                player_id=player_id,
                created_at=self._clock(),
                device=device,
            )
        )
        return token


def banned(reason: str | None) -> Problem:
    because = f" The reason given: {reason}" if reason else ""
    return Problem(Code.BANNED, f"You have been banned from this server.{because}")
