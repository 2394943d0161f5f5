"""Cancelling a tournament, and making one weekly. The caller has decided who may."""

from zoneinfo import ZoneInfo

from sqlalchemy import select, update

from mahjong_protocol.problems import Code
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.storage.schema import instances, rounds, tournaments
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.play.tournaments.queries import (
    Outcome,
    TournamentRow,
    change,
    end,
    find_tournament,
    lock_tournament,
    require_not_over,
    with_code,
)
from mahjong_server.play.tournaments.weekly import wall_time


async def cancel(connection: Transaction, code: str, now: int) -> TournamentRow:
    """Stops any round in play. A weekly tournament loses only this week."""
    row = await lock_tournament(connection, with_code(code), now)
    require_not_over(row)
    await end(connection, row, Outcome.CANCELLED, now)
    its_rounds = select(rounds.c.id).filter_by(room_id=row.room_id)
    still_racing = instances.c.round_id.in_(its_rounds), instances.c.deadline > now
    await connection.execute(update(instances).where(*still_racing).values(deadline=now))
    return row


async def make_weekly(
    connection: Transaction, code: str, now: int, zone: ZoneInfo | None = None
) -> TournamentRow:
    """Returns the latest of its series. It keeps its hour in `zone`, or else in its creator's."""
    row = await _lock_latest_of_series(connection, code, now)
    await change(connection, row, repeats=True)
    if zone and zone.key != row.zone:
        await change(connection, row, zone=zone.key, local_start=wall_time(row.starts_at, zone))
    return row


async def stop_weekly(connection: Transaction, code: str, now: int) -> TournamentRow:
    """Returns the latest of its series, which still takes place unless it is cancelled."""
    row = await _lock_latest_of_series(connection, code, now)
    if not row.repeats:
        raise Problem(Code.INVALID_REQUEST, "That tournament does not repeat.")
    await change(connection, row, repeats=False)
    return row


async def _lock_latest_of_series(connection: Transaction, code: str, now: int) -> TournamentRow:
    series = (await find_tournament(connection, with_code(code))).series
    latest = select(tournaments.c.id).filter_by(series=series).order_by(tournaments.c.id.desc())
    row = None
    # The next may be made while this waits for the lock.
    while (latest_id := await connection.scalar(latest.limit(1))) != (row and row.id):
        row = await lock_tournament(connection, tournaments.c.id == latest_id, now)
    assert row
    return row
