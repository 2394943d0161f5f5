"""Ruling on runs. Each method returns what to tell the operator."""

from sqlalchemy import func, select

from mahjong_engine.timed import OFF_THE_BOARD
from mahjong_protocol.runs import TRY, Status
from mahjong_server.infra.clock import Clock
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.startup import StartupError
from mahjong_server.infra.storage.database import Database
from mahjong_server.infra.storage.schema import dailies, instances, moves, players, results, runs
from mahjong_server.ops.admin.ending import end_runs
from mahjong_server.ops.admin.statuses import set_status
from mahjong_server.play.runs.queries import RunQueries
from mahjong_server.play.runs.record import RunRecord
from mahjong_server.results.leaderboards.daily_ranking import DailyRanking

_ROW = "{:<32}  {:<10}  {:<9}  {:>7}  {:>5}  {:>7}  {:>7}  {}"
_HEADINGS = "Run", "Day", "Game", "Score", "Moves", "Seconds", "Moves/s", "Player"


class RunModeration:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    async def held(self) -> str:
        played = moves.c.instance_id == runs.c.id, moves.c.move.not_in(OFF_THE_BOARD)
        move_count = select(func.count()).where(*played).scalar_subquery()
        query = (
            select(
                *runs.c["public_id", "mode"],
                dailies.c.day,
                instances.c.game,
                *results.c["score", "elapsed_ms"],
                move_count.label("moves"),
                players.c.name,
            )
            .select_from(
                runs.join(instances)
                .join(results)
                .join(players)
                .outerjoin(dailies, dailies.c.id == results.c.daily_id)
            )
            .where(results.c.status == "held")
            .order_by(results.c.id)
        )
        async with self._database.read() as connection:
            rows = await connection.execute(query)
        lines = [
            _ROW.format(
                row.public_id,
                row.day.isoformat() if row.day else row.mode,
                row.game,
                f"{row.score:,}",
                row.moves,
                f"{row.elapsed_ms / 1000:.1f}",
                f"{row.moves * 1000 / row.elapsed_ms:.1f}" if row.elapsed_ms else "-",
                row.name,
            )
            for row in rows
        ]
        return "\n".join([_ROW.format(*_HEADINGS), *lines]) if lines else "No runs are held."

    async def approve(self, public_id: str) -> str:
        run = await self._find(public_id)
        if run.mode == "race" and run.result and run.result.status == "held":
            async with self._database.write() as connection:
                await set_status(connection, results.c.run_id == run.id, "unranked")
            return f"{_title(run)} is no longer held. A race that has ended keeps its places."
        if not (run.ranked or run.mode == TRY):
            raise StartupError(f"{_title(run)} is not a ranked attempt, so it cannot be ranked.")
        if run.result is None:
            raise StartupError(f"{_title(run)} is still open.")
        if run.result.status == "ranked":
            return f"{_title(run)} was already ranked."
        async with self._database.write() as connection:
            if await connection.scalar(select(players.c.banned_at).filter_by(id=run.player_id)):
                raise StartupError(f"{run.player_name} is banned. Unban them first.")
            status: Status = "ranked" if run.ranked else "unranked"
            await set_status(connection, results.c.run_id == run.id, status)
        if run.mode == TRY:
            return f"{_title(run)} now counts for records."
        result = await RunQueries(self._database, DailyRanking()).result_of(run.id)
        return f"{_title(run)} is now ranked, at #{result.rank}."

    async def void(self, public_id: str) -> str:
        run = await self._find(public_id)
        await end_runs(self._database, [run.id], self._clock)
        async with self._database.write() as connection:
            await set_status(connection, results.c.run_id == run.id, "void")
        return f"{_title(run)} {'is now' if run.result else 'was ended, and is now'} void."

    async def _find(self, public_id: str) -> RunRecord:
        try:
            run = await RunQueries(self._database, DailyRanking()).by_public_id(
                public_id.strip().lower()
            )
        except Problem:
            raise StartupError(f"No run has the id {public_id!r}. It is 32 hex digits.") from None
        return run


def _title(run: RunRecord) -> str:
    if run.mode == TRY:
        return f"{run.player_name}'s try"
    return f"{run.player_name}'s {f'run of {run.day}' if run.day else f'{run.mode} run'}"
