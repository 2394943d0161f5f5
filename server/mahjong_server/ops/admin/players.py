"""Names, recovery codes and invitations. Each function returns what to tell the operator."""

from typing import Any

from sqlalchemy import Row, delete, update

from mahjong_protocol.names import clean_name
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.startup import StartupError
from mahjong_server.infra.storage.database import AlreadyWritten, Database
from mahjong_server.infra.storage.schema import invitations, players, tokens
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.players import credentials
from mahjong_server.players.invitations import issue_invitation
from mahjong_server.players.names import is_taken, name_columns
from mahjong_server.players.service import player_named


async def known_player(connection: Transaction, name: str) -> Row[Any]:
    try:
        return await player_named(connection, name)
    except Problem:
        raise StartupError(f"No player is called {name!r}.") from None


async def rename(database: Database, name: str, typed: str) -> str:
    try:
        new_name = clean_name(typed)
    except ValueError as error:
        raise StartupError(str(error)) from None
    renaming = update(players).values(name_columns(new_name))
    try:
        async with database.write() as connection:
            player = await known_player(connection, name)
            if await is_taken(connection, new_name, other_than=player.id):
                raise AlreadyWritten
            await connection.execute(renaming.filter_by(id=player.id))
    except AlreadyWritten:
        raise StartupError(f"The name {new_name!r} is taken.") from None
    return f"{player.name} is now called {new_name}."


async def reset_recovery_code(database: Database, name: str, sign_out: bool) -> str:
    code = credentials.new_recovery_code()
    resetting = update(players).values(recovery_hash=credentials.recovery_hash(code))
    async with database.write() as connection:
        player = await known_player(connection, name)
        await connection.execute(resetting.filter_by(id=player.id))
        if sign_out:
            await connection.execute(delete(tokens).filter_by(player_id=player.id))
    sign_ins = "they are signed out everywhere" if sign_out else "their sign-ins still do"
    return (
        f"{player.name}'s new recovery code is {code}\nThe old one no longer works, and {sign_ins}."
    )


async def invite(database: Database, count: int, uses: int, now: int) -> str:
    async with database.write() as connection:
        return "\n".join([await issue_invitation(connection, uses, now) for _ in range(count)])


async def uninvite(database: Database, code: str) -> str:
    withdrawal = delete(invitations).filter_by(hash=credentials.invitation_hash(code))
    async with database.write() as connection:
        withdrawn = await connection.scalar(withdrawal.returning(invitations.c.hash))
    if not withdrawn:
        raise StartupError(f"There is no invitation {code!r}.")
    return "That invitation no longer works."
