"""The runs and the players that a host looks through."""

from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Row, Select, func, select

from mahjong_engine.timed import OFF_THE_BOARD
from mahjong_protocol.names import has_control_characters, sought_name
from mahjong_server.infra.storage.schema import dailies, instances, moves, players, results, runs
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.players.names import name_holds


class ListedRun(NamedTuple):
    public_id: str
    player: str
    game: str
    mode: str
    day: date | None
    created_at: int
    moves: int
    status: str | None
    """This and the rest are `None` while it is open."""
    score: int | None
    elapsed_ms: int | None

    @property
    def moves_a_second(self) -> str:
        return f"{self.moves * 1000 / self.elapsed_ms:.1f}" if self.elapsed_ms else "-"


async def held_runs(connection: Transaction, most: int | None = None) -> list[ListedRun]:
    """The oldest first."""
    query = _runs(results.c.status == "held").order_by(results.c.id).limit(most)
    return [ListedRun(*row) for row in await connection.execute(query)]


async def count_held(connection: Transaction) -> int:
    return await connection.scalar(select(func.count()).where(results.c.status == "held")) or 0


async def latest_runs(connection: Transaction, player_id: int, most: int) -> list[ListedRun]:
    query = _runs(runs.c.player_id == player_id).order_by(runs.c.id.desc()).limit(most)
    return [ListedRun(*row) for row in await connection.execute(query)]


async def listed_run(connection: Transaction, run_id: int) -> ListedRun:
    return ListedRun(*(await connection.execute(_runs(runs.c.id == run_id))).one())


async def find_players(connection: Transaction, typed: str, most: int) -> list[Row[Any]]:
    """Those whose names hold the text, the newest first. Banned players are found too."""
    if has_control_characters(sought := sought_name(typed)):
        return []
    query = select(players).where(players.c.bot_level.is_(None), name_holds(sought))
    return list(await connection.execute(query.order_by(players.c.id.desc()).limit(most)))


async def banned_players(connection: Transaction) -> list[Row[Any]]:
    query = select(players).where(players.c.banned_at.is_not(None)).order_by(players.c.banned_at)
    return list(await connection.execute(query))


async def admins(connection: Transaction) -> list[Row[Any]]:
    query = select(players).where(players.c.is_admin).order_by(players.c.name_key)
    return list(await connection.execute(query))


def _runs(which: ColumnElement[bool]) -> Select[Any]:
    played = moves.c.instance_id == runs.c.id, moves.c.move.not_in(OFF_THE_BOARD)
    return (
        select(
            runs.c.public_id,
            players.c.name,
            instances.c.game,
            runs.c.mode,
            dailies.c.day,
            instances.c.created_at,
            select(func.count()).where(*played).scalar_subquery(),
            *results.c["status", "score", "elapsed_ms"],
        )
        .select_from(
            runs.join(instances)
            .join(players)
            .outerjoin(results)
            .outerjoin(dailies, dailies.c.id == runs.c.daily_id)
        )
        .where(which)
    )
