"""Works out tries' times and their player's records from results. Nothing else writes either."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, bindparam, delete, select, text, update

from mahjong_engine.records import TRIES_AVERAGED, average_of_five
from mahjong_server.infra.storage.schema import players, records, results, tries
from mahjong_server.results.leaderboards.totals import ALL_TIME

_TRY_OF_RUN = select(*tries.c["player_id", "game", "number"]).filter_by(run_id=bindparam("run_id"))
# The lock makes a result and an operator's ruling take turns, so that each sees the other.
_BANNED_AT = (
    select(players.c.banned_at).filter_by(id=bindparam("player_id")).with_for_update(key_share=True)
)
_ENDED = (
    select(tries, *results.c["status", "ended", "sort_key", "finished_at"])
    .join(results, results.c.run_id == tries.c.run_id)
    .where(tries.c.player_id == bindparam("player_id"), tries.c.game == bindparam("game"))
    .where(tries.c.number > bindparam("after"))
    .order_by(tries.c.number)
)
_SET_TIMES = (
    update(tries)
    .where(tries.c.run_id == bindparam("run"))
    .values(time_ms=bindparam("single"), average_ms=bindparam("average"))
)
# SQLite and Postgres spell this alike, though SQLAlchemy has no one way to build it.
_KEEP_IF_BETTER = text(
    """
    INSERT INTO records (player_id, game, kind, period, run_id, sort_key, reached_at)
    VALUES (:player_id, :game, :kind, :period, :run_id, :sort_key, :reached_at)
    ON CONFLICT (player_id, game, kind, period) DO UPDATE SET
        run_id = excluded.run_id, sort_key = excluded.sort_key, reached_at = excluded.reached_at
    WHERE excluded.sort_key < records.sort_key
    """
)


class _CountedTry(NamedTuple):
    stored: Row[Any]
    single: int | None
    average: int | None
    is_average_of_one_day: bool

    def candidates(self) -> Iterator[dict[str, Any]]:
        """The rows that it would have in `records`, if no other try were better."""
        day = self.stored.day.isoformat()
        set_by = {"run_id": self.stored.run_id, "reached_at": self.stored.finished_at}
        for kind, period, time in (
            ("single", ALL_TIME, self.single),
            ("single", day, self.single),
            ("average", ALL_TIME, self.average),
            ("average", day, self.average if self.is_average_of_one_day else None),
        ):
            if time is not None:
                yield {"kind": kind, "period": period, "sort_key": time, **set_by}


def count_try(run_id: int, connection: Connection) -> None:
    """For a try that has just ended, which can only improve a record."""
    player_id, game, number = connection.execute(_TRY_OF_RUN, {"run_id": run_id}).one()
    _count_from(number, player_id, game, connection)


def recount_tries(player_id: int, connection: Connection) -> None:
    """From the player's first try, after a change to a result's status or to their ban."""
    connection.execute(_BANNED_AT, {"player_id": player_id})
    connection.execute(delete(records).filter_by(player_id=player_id))
    games = select(tries.c.game).filter_by(player_id=player_id).distinct()
    for game in connection.scalars(games).all():
        _count_from(1, player_id, game, connection)


def _count_from(first: int, player_id: int, game: str, connection: Connection) -> None:
    whose = {"player_id": player_id, "game": game}
    is_banned = connection.scalar(_BANNED_AT, whose) is not None
    ended = connection.execute(_ENDED, whose | {"after": first - TRIES_AVERAGED}).all()
    counted = [each for each in _counted(ended) if each.stored.number >= first]
    changes = [
        {"run": stored.run_id, "single": single, "average": average}
        for stored, single, average, _ in counted
        if (stored.time_ms, stored.average_ms) != (single, average)
    ]
    if changes:
        connection.execute(_SET_TIMES, changes)
    bests: dict[tuple[str, str], dict[str, Any]] = {}
    for row in (row for each in counted for row in each.candidates()):
        board = row["kind"], row["period"]
        if board not in bests or row["sort_key"] < bests[board]["sort_key"]:
            bests[board] = whose | row
    if bests and not is_banned:
        connection.execute(_KEEP_IF_BETTER, list(bests.values()))


def _counted(ended: Sequence[Row[Any]]) -> Iterator[_CountedTry]:
    five: deque[Row[Any]] = deque(maxlen=TRIES_AVERAGED)
    for stored in ended:
        five.append(stored)
        average = average_of_five([_time_of(each) for each in five])
        yield _CountedTry(stored, _time_of(stored), average, len({each.day for each in five}) == 1)


def _time_of(stored: Row[Any]) -> int | None:
    """A try that was abandoned, is held or is void sets none."""
    return int(stored.sort_key) if (stored.ended, stored.status) == ("played", "unranked") else None
