"""Players' names, their ways in, and who is an admin."""

from typing import Any

from sqlalchemy import Row, delete, update

from mahjong_protocol.names import clean_name
from mahjong_protocol.problems import Code
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.storage.database import AlreadyWritten
from mahjong_server.infra.storage.schema import players, tokens
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.ops.admin.refusals import refusal
from mahjong_server.players.hosts import Action, Host
from mahjong_server.players.names import find_player, is_taken, name_columns
from mahjong_server.players.ways_back import (
    issue_way_back,
    replace_recovery_code,
    withdraw_way_back,
)


async def known_player(connection: Transaction, name: str) -> Row[Any]:
    if (player := await find_player(connection, name)) is None:
        raise Problem(Code.NO_SUCH_PLAYER, f"No player is called {name!r}.")
    return player


def require_power_over(host: Host, player: Row[Any]) -> None:
    """Or one admin could lock the others out, or keep a way into their accounts."""
    if player.is_admin and host.shell_user is None:
        raise refusal(f"{player.name} is an admin, so only the server's own command can do that.")


async def rename(host: Host, name: str, typed: str) -> str:
    try:
        new_name = clean_name(typed)
    except ValueError as error:
        raise refusal(str(error)) from None
    renaming = update(players).values(name_columns(new_name))
    try:
        async with host.database.write() as connection:
            player = await known_player(connection, name)
            if await is_taken(connection, new_name, other_than=player.id):
                raise AlreadyWritten
            await connection.execute(renaming.filter_by(id=player.id))
            await host.log(connection, Action.RENAME, player.id, f"{player.name} to {new_name}")
    except AlreadyWritten:
        raise Problem(Code.NAME_TAKEN, f"The name {new_name!r} is taken.") from None
    return f"{player.name} is now called {new_name}."


async def reset_recovery_code(host: Host, name: str, sign_out: bool) -> str:
    async with host.database.write() as connection:
        player = await known_player(connection, name)
        code = await replace_recovery_code(connection, player.id)
        await withdraw_way_back(connection, player.id)
        await host.log(connection, Action.RESET_CODE, player.id)
        if sign_out:
            await _sign_out(host, connection, player.id)
    sign_ins = "they are signed out everywhere" if sign_out else "their sign-ins still do"
    return (
        f"{player.name}'s new recovery code is {code}\nThe old one no longer works, and {sign_ins}."
    )


async def make_way_back(host: Host, name: str, sign_out: bool) -> str:
    """Returns the code. `sign_out` is for a stolen account, so its recovery code goes at once."""
    async with host.database.write() as connection:
        player = await known_player(connection, name)
        require_power_over(host, player)
        if player.banned_at is not None:
            raise refusal(f"{player.name} is banned. Unban them first.")
        if player.bot_level is not None:
            raise refusal(f"{player.name} is one of the server's own bots.")
        await host.log(connection, Action.WAY_BACK, player.id)
        if sign_out:
            await replace_recovery_code(connection, player.id)
            await _sign_out(host, connection, player.id)
        return await issue_way_back(connection, player.id, host.clock())


async def grant_admin(host: Host, name: str) -> str:
    async with host.database.write() as connection:
        player = await known_player(connection, name)
        if player.is_admin:
            return f"{player.name} is already an admin."
        if player.is_bot or player.banned_at is not None:
            what = "a bot" if player.is_bot else "banned"
            raise refusal(f"{player.name} is {what}, so cannot be an admin.")
        await connection.execute(update(players).filter_by(id=player.id).values(is_admin=True))
        await withdraw_way_back(connection, player.id)  # Another admin may be holding it.
        await host.log(connection, Action.GRANT, player.id)
    return f"{player.name} is now an admin, and can open /admin on the site."


async def revoke_admin(host: Host, name: str) -> str:
    async with host.database.write() as connection:
        player = await known_player(connection, name)
        if not player.is_admin:
            raise refusal(f"{player.name} is not an admin.")
        await connection.execute(update(players).filter_by(id=player.id).values(is_admin=False))
        await host.log(connection, Action.REVOKE, player.id)
    return f"{player.name} is no longer an admin."


async def _sign_out(host: Host, connection: Transaction, player_id: int) -> None:
    await connection.execute(delete(tokens).filter_by(player_id=player_id))
    await host.log(connection, Action.SIGN_OUT, player_id)
