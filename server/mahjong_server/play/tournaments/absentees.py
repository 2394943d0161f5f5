"""Telling when a round is kept open only by racers who have gone."""

from sqlalchemy import bindparam, select

from mahjong_server.infra.outages import Outages
from mahjong_server.infra.storage.schema import instances, members, runs
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.play.races.places import LAST_OWN_MOVE_AT
from mahjong_server.play.rooms.contest import RoundRow

_UNSEEN_MS = 20_000
_FIRST_MOVE_MS = 30_000
_MEMBERSHIP = (members.c.player_id == runs.c.player_id) & (members.c.room_id == bindparam("room"))
_RACERS = (
    select(runs.c.player_id, instances.c.deadline, members.c.seen_at, LAST_OWN_MOVE_AT)
    .select_from(instances.join(runs).outerjoin(members, _MEMBERSHIP))
    .where(instances.c.round_id == bindparam("round"))
)


async def awaited_in_vain(
    connection: Transaction, played: RoundRow, outages: Outages, now: int
) -> dict[int, int]:
    """When each was last there, by player. Empty unless some have ended and all the rest are gone.

    A racer has gone if they are no longer connected, or if they have never made a move.
    """
    found = await connection.execute(_RACERS, {"round": played.id, "room": played.room_id})
    racers, gone = found.all(), {}
    if all(racer.deadline is not None for racer in racers):
        return {}
    for player_id, deadline, seen_at, moved_at in racers:
        if deadline is None or deadline <= now:
            continue
        last_there = max(seen_at or 0, moved_at or played.starts_at)
        is_idle = moved_at is None and played.starts_at <= outages.ago(_FIRST_MOVE_MS, now)
        if not is_idle and last_there > outages.ago(_UNSEEN_MS, now):
            return {}
        gone[player_id] = played.starts_at if is_idle else last_there
    return gone
