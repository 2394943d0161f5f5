"""Who comes where in a race. Nobody gains a place by quitting, or by a program's speed."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any, TypeAlias

from sqlalchemy import Row, bindparam, case, func, select

from mahjong_server.infra.outages import Outages
from mahjong_server.infra.storage.schema import (
    contestants,
    instances,
    members,
    moves,
    players,
    results,
    runs,
)
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.play.rooms.contest import RoundRow
from mahjong_server.play.rooms.departures import note_leaving
from mahjong_server.play.rooms.views import AWAY_AFTER_MS

Racer: TypeAlias = Row[*tuple[Any, ...]]
"""A run in a race, with the columns of its result. They are null while it is open."""

STANDS = "unranked"  # The status of a race's run, unless it is held or void.
HAS_FINISHED = (results.c.ended == "played") & (results.c.status == STANDS)

LAST_OWN_MOVE_AT = (
    select(func.max(moves.c.at))
    .where(moves.c.instance_id == instances.c.id, moves.c.actor.is_not(None))
    .scalar_subquery()
)
_ENTRY = (contestants.c.round_id == instances.c.round_id) & (
    contestants.c.player_id == runs.c.player_id
)
_WAS_STOPPED = contestants.c.left_at.is_not(None) | (results.c.ended == "expired")
_RACERS = (
    select(
        *runs.c["player_id", "public_id"],
        *players.c["name", "is_bot"],
        results,
        contestants.c.left_at,
        case((_WAS_STOPPED, LAST_OWN_MOVE_AT)).label("moved_at"),
    )
    .select_from(instances.join(runs).join(players).outerjoin(results).join(contestants, _ENTRY))
    .where(instances.c.round_id == bindparam("round"))
    .order_by(runs.c.id)
)
_OUT_OF_TIME = (
    select(*members.c["player_id", "seen_at"], LAST_OWN_MOVE_AT, results.c.finished_at)
    .select_from(
        instances.join(runs).join(results).join(members, members.c.player_id == runs.c.player_id)
    )
    .where(instances.c.round_id == bindparam("round"), members.c.room_id == bindparam("room"))
    .where(results.c.ended == "expired")
)


async def racers_in_order(connection: Transaction, round_id: int) -> list[Racer]:
    """The best first, with those still racing last."""
    return sorted(await connection.execute(_RACERS, {"round": round_id}), key=_merit)


async def note_late_leavers(connection: Transaction, played: RoundRow, outages: Outages) -> None:
    """Time can run out before an absent racer's minute does. They did not stay to the end."""
    found = await connection.execute(_OUT_OF_TIME, {"round": played.id, "room": played.room_id})
    for player_id, seen_at, moved_at, finished_at in found.all():
        if max(seen_at, moved_at or 0) < outages.ago(AWAY_AFTER_MS, finished_at):
            await note_leaving(connection, played.id, player_id, seen_at)


def has_finished(racer: Racer) -> bool:
    """Whether they played it out, and the run stands."""
    return bool(racer.ended == "played" and racer.status == STANDS)


def is_struck_out(racer: Racer) -> bool:
    return racer.status not in (None, STANDS)


def places_of(racers: Sequence[Racer]) -> list[int]:
    """Those whom nothing separates share a place."""
    merits = [_merit(racer) for racer in racers]
    in_order = sorted(merits)
    return [1 + bisect_left(in_order, merit) for merit in merits]


def _merit(racer: Racer) -> tuple[int, ...]:
    """Lower is better."""
    if has_finished(racer):
        return 0, racer.sort_key, racer.finished_at
    if racer.ended is None:
        return (3,)
    if is_struck_out(racer):
        return (2,)
    # Time first: by final time alone, whoever gave up soonest would have the lowest.
    return 1, -_stayed_until(racer), racer.sort_key


def _stayed_until(racer: Racer) -> int:
    """The minute for which the room waits for an absent racer is not time stayed."""
    if racer.left_at is None:
        return int(racer.finished_at)
    return int(min(racer.finished_at, max(racer.left_at, racer.moved_at or 0)))
