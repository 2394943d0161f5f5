"""Making a tournament weekly, stopping that, and cancelling one. Each takes its code or link."""

from zoneinfo import ZoneInfo

from mahjong_server.ops.admin.acting import Action, Host
from mahjong_server.play.tournaments import hosting


async def make_weekly(host: Host, typed: str, zone: ZoneInfo | None = None) -> str:
    async with host.database.write() as connection:
        row = await hosting.make_weekly(connection, _code(typed), host.clock(), zone)
        await host.log(connection, Action.WEEKLY, row.creator_id, row.name)
    return f"{row.name} now repeats every week, at the same hour in {zone or row.zone}."


async def stop_weekly(host: Host, typed: str) -> str:
    async with host.database.write() as connection:
        row = await hosting.stop_weekly(connection, _code(typed), host.clock())
        await host.log(connection, Action.STOP_WEEKLY, row.creator_id, row.name)
    return f"{row.name} no longer repeats. The one that is planned still takes place."


async def cancel(host: Host, typed: str) -> str:
    async with host.database.write() as connection:
        row = await hosting.cancel(connection, _code(typed), host.clock())
        await host.log(connection, Action.CANCEL, row.creator_id, row.name)
    return f"{row.name} is cancelled{', for this week' if row.repeats else ''}."


def _code(typed: str) -> str:
    return typed.strip().rstrip("/").rpartition("/")[2]
