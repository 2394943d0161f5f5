"""Naming the server, and posting its notice. A blank text removes either."""

from sqlalchemy import delete, insert

from mahjong_server.infra.storage.schema import server_texts
from mahjong_server.ops.admin.refusals import one_line
from mahjong_server.players.hosts import Action, Host

LONGEST_NAME = 40
LONGEST_NOTICE = 140


async def set_name(host: Host, typed: str) -> str:
    name = one_line(typed, "A server's name", LONGEST_NAME)
    await _store(host, Action.NAME, name)
    return f"The server is now called {name}." if name else "The server now has no name."


async def set_notice(host: Host, typed: str) -> str:
    notice = one_line(typed, "A notice", LONGEST_NOTICE)
    await _store(host, Action.NOTICE, notice)
    return "The notice is up." if notice else "The notice is down."


async def _store(host: Host, action: Action, text: str | None) -> None:
    async with host.database.write() as connection:
        await connection.execute(delete(server_texts).filter_by(key=action.value))
        if text:
            await connection.execute(insert(server_texts).values(key=action.value, text=text))
        await host.log(connection, action, detail=text or "None")
