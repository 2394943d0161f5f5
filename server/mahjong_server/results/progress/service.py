"""Reads a page of a player's runs, and their best. Each is a short walk along an index."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Row, bindparam, func, select, tuple_

from mahjong_art.scorecards import SCORECARDS
from mahjong_engine.records import TRIES_AVERAGED, average_of_five
from mahjong_engine.registry import MAIN_GAME, SOLO_GAMES
from mahjong_protocol.progress import USUAL_RUNS, Progress, ProgressRun
from mahjong_protocol.runs import Result
from mahjong_server.infra.clock import to_datetime
from mahjong_server.infra.storage.database import Database
from mahjong_server.infra.storage.schema import progress_runs, records, results, runs
from mahjong_server.play.games import solo_game
from mahjong_server.play.runs.queries import result_from
from mahjong_server.play.runs.record import RunRecord
from mahjong_server.players.service import Player
from mahjong_server.results.leaderboards.totals import ALL_TIME

_EARLIER_IN_AN_AVERAGE = TRIES_AVERAGED - 1
_SHORTEST_TIMED_MS = 1_000
_UPHELD = ("ranked", "unranked")
_NO_LATER_RUN = 2**63 - 1

_own = progress_runs.c
_ROWS = select(
    progress_runs, runs.c.public_id, *results.c["status", "ended", "score", "elapsed_ms", "details"]
).select_from(progress_runs.join(runs).join(results))
_OWN_ROWS = _ROWS.where(_own.player_id == bindparam("player_id"), _own.game == bindparam("game"))
_LATEST = (
    _OWN_ROWS.where(_own.run_id < bindparam("before"))
    .order_by(_own.run_id.desc())
    .limit(bindparam("limit"))
)
_LAST_OF_EACH_GAME = select(
    *(
        select(func.max(_own.run_id))
        .filter_by(player_id=bindparam("player_id"), game=game)
        .scalar_subquery()
        for game in SOLO_GAMES
    )
)
# A run that was not played out sorts last, so the first is one only if they all are.
_BEST = _OWN_ROWS.where(results.c.status.in_(_UPHELD)).order_by(_own.sort_key, _own.finished_at)
_BEST_AVERAGE = select(records.c.sort_key).filter_by(
    player_id=bindparam("player_id"), game=bindparam("game"), kind="average", period=ALL_TIME
)


class BestComparison(NamedTuple):
    old_best: Result | None
    """The best of the runs that ended before this one."""
    is_new_best: bool


class ProgressService:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(
        self, player: Player, game: str, limit: int = USUAL_RUNS, before: int | None = None
    ) -> Progress:
        whose = {"player_id": player.id, "game": solo_game(game).name}
        page = {"before": before or _NO_LATER_RUN, "limit": limit + _EARLIER_IN_AN_AVERAGE}
        async with self._database.read() as connection:
            rows = (await connection.execute(_LATEST, whose | page)).all()[::-1]
            best = (await connection.execute(_BEST.limit(1), whose)).first()
            best_average_ms = await connection.scalar(_BEST_AVERAGE, whose)
        best = best if best and _counts(best) else None
        return Progress(
            game=game,
            runs=_charted(game, rows)[-limit:],
            best=result_from(best) if best else None,
            best_run_id=best.public_id if best else None,
            best_average_ms=best_average_ms,
            older=str(rows[-limit].run_id) if len(rows) > limit else None,
        )

    async def game_last_played(self, player: Player) -> str:
        async with self._database.read() as connection:
            last = (await connection.execute(_LAST_OF_EACH_GAME, {"player_id": player.id})).one()
        played = [(run_id, game) for run_id, game in zip(last, SOLO_GAMES, strict=True) if run_id]
        return max(played)[1] if played else MAIN_GAME

    async def compare_with_best(self, record: RunRecord) -> BestComparison | None:
        """As things stood when the run ended. `None` if it cannot be a personal best."""
        whose = {"player_id": record.player_id, "game": record.game}
        async with self._database.read() as connection:
            run = (await connection.execute(_ROWS.where(_own.run_id == record.id))).first()
            if run is None or not _counts(run):
                return None
            is_earlier = tuple_(_own.finished_at, _own.run_id) < (run.finished_at, run.run_id)
            best = (await connection.execute(_BEST.where(is_earlier).limit(1), whose)).first()
        if best is None or not _counts(best):
            return BestComparison(None, True)
        return BestComparison(result_from(best), run.sort_key < best.sort_key)


def _counts(row: Row[Any]) -> bool:
    return row.ended == "played" and row.status in _UPHELD


def _charted(game: str, rows: Sequence[Row[Any]]) -> list[ProgressRun]:
    time_of = SCORECARDS[game].time_ms
    times = [time_of(row.elapsed_ms, row.details) if _counts(row) else None for row in rows]
    return [
        ProgressRun(
            run_id=row.public_id,
            finished_at=to_datetime(row.finished_at),
            ended=row.ended,
            time_ms=times[index],
            average_ms=average_of_five(times[max(0, index - _EARLIER_IN_AN_AVERAGE) : index + 1]),
            moves_per_second=_speed(row),
            tiles_left=row.details["tiles_left"],
        )
        for index, row in enumerate(rows)
    ]


def _speed(row: Row[Any]) -> float | None:
    """An expired run's clock went on with nobody there."""
    if row.ended == "expired" or row.elapsed_ms < _SHORTEST_TIMED_MS:
        return None
    return round(1000 * float(row.moves_made / row.elapsed_ms), 3)
