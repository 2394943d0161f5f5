"""Making a tournament weekly, stopping that, and cancelling one. Each takes its code or link."""

from zoneinfo import ZoneInfo

from mahjong_protocol.tournaments import code_in_link
from mahjong_server.play.tournaments import hosting
from mahjong_server.players.hosts import Action, Host


async def make_weekly(host: Host, typed: str, zone: ZoneInfo | None = None) -> str:
    async with host.database.write() as connection:
        row = await hosting.make_weekly(connection, code_in_link(typed), host.clock(), zone)
        await host.log(connection, Action.WEEKLY, row.creator_id, row.name)
    return f"{row.name} now repeats every week, at the same hour in {zone or row.zone}."


async def stop_weekly(host: Host, typed: str) -> str:
    async with host.database.write() as connection:
        row = await hosting.stop_weekly(connection, code_in_link(typed), host.clock())
        await host.log(connection, Action.STOP_WEEKLY, row.creator_id, row.name)
    return f"{row.name} no longer repeats. The one that is planned still takes place."


async def cancel(host: Host, typed: str) -> str:
    async with host.database.write() as connection:
        row = await hosting.cancel(connection, code_in_link(typed), host.clock())
        await host.log(connection, Action.CANCEL, row.creator_id, row.name)
    return f"{row.name} is cancelled{', for this week' if row.repeats else ''}."
