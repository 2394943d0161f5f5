"""The listings, as text for the shell."""

from sqlalchemy import select

from mahjong_server.infra.clock import to_datetime
from mahjong_server.infra.storage.schema import tournaments
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.ops.admin import listings
from mahjong_server.ops.admin.action_log import read_log
from mahjong_server.players.invitations import open_invitations

_RUN = "{:<32}  {:<10}  {:<9}  {:>7}  {:>5}  {:>7}  {:>7}  {}"
_RUN_HEADINGS = "Run", "Day", "Game", "Score", "Moves", "Seconds", "Moves/s", "Player"


async def held(connection: Transaction) -> str:
    lines = [
        _RUN.format(
            run.public_id,
            run.day.isoformat() if run.day else run.mode,
            run.game,
            f"{run.score:,}",
            run.moves,
            f"{(run.elapsed_ms or 0) / 1000:.1f}",
            run.moves_a_second,
            run.player,
        )
        for run in await listings.held_runs(connection)
    ]
    return "\n".join([_RUN.format(*_RUN_HEADINGS), *lines]) if lines else "No runs are held."


async def bans(connection: Transaction) -> str:
    lines = [
        _line(to_datetime(row.banned_at).date(), row.name, row.ban_reason)
        for row in await listings.banned_players(connection)
    ]
    return "\n".join(lines) or "Nobody is banned."


async def admins(connection: Transaction) -> str:
    return "\n".join(row.name for row in await listings.admins(connection)) or "Nobody is an admin."


async def invitations(connection: Transaction) -> str:
    lines = [
        _line(each.id, _time(each.created_at), f"admits {each.uses_left:,} more", each.label)
        for each in await open_invitations(connection)
    ]
    return "\n".join(lines) or "No invitations are open."


async def current_tournaments(connection: Transaction) -> str:
    query = select(tournaments).filter_by(ended_at=None).order_by(tournaments.c.starts_at)
    lines = [
        _line(row.code, _time(row.starts_at), "weekly" if row.repeats else "once  ", row.name)
        for row in await connection.execute(query)
    ]
    return "\n".join(lines) or "No tournament is planned or under way."


async def log(connection: Transaction, count: int) -> str:
    lines = [
        _line(
            _time(entry.done_at),
            f"{entry.who} ({'shell' if entry.is_from_shell else 'page'})",
            f"{entry.deed} {entry.player or ''}".rstrip(),
            entry.detail,
            entry.run_id,
        )
        for entry in reversed(await read_log(connection, count))
    ]
    return "\n".join(lines) or "Nothing has been done yet."


def _time(instant: int) -> str:
    return f"{to_datetime(instant):%Y-%m-%d %H:%M} UTC"


def _line(*columns: object) -> str:
    return "  ".join(str(column) for column in columns if column)
