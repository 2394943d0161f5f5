"""Who comes where in a race. Nobody gains a place by quitting, or by a program's speed."""

from collections.abc import Sequence
from typing import Any, TypeAlias

from sqlalchemy import Row, bindparam, case, func, select

from mahjong_server.infra.storage.schema import (
    contestants,
    instances,
    moves,
    players,
    results,
    runs,
)
from mahjong_server.infra.storage.transaction import Transaction

Racer: TypeAlias = Row[*tuple[Any, ...]]
"""A run in a race, with the columns of its result. They are null while it is open."""

_STANDS = "unranked"  # The status of a race's run, unless it is held or void.
HAS_FINISHED = (results.c.ended == "played") & (results.c.status == _STANDS)

_LAST_OWN_MOVE_AT = (
    select(func.max(moves.c.at))
    .where(moves.c.instance_id == instances.c.id, moves.c.actor.is_not(None))
    .scalar_subquery()
)
_ENTRY = (contestants.c.round_id == instances.c.round_id) & (
    contestants.c.player_id == runs.c.player_id
)
_RACERS = (
    select(
        *runs.c["player_id", "public_id"],
        players.c.is_bot,
        results,
        contestants.c.left_at,
        case((contestants.c.left_at.is_not(None), _LAST_OWN_MOVE_AT)).label("moved_at"),
    )
    .select_from(instances.join(runs).join(players).outerjoin(results).join(contestants, _ENTRY))
    .where(instances.c.round_id == bindparam("round"))
    .order_by(runs.c.id)
)


async def racers_in_order(connection: Transaction, round_id: int) -> list[Racer]:
    """The best first, with those still racing last."""
    return sorted(await connection.execute(_RACERS, {"round": round_id}), key=_merit)


def has_finished(racer: Racer) -> bool:
    """Whether they played it out, and the run stands."""
    return bool(racer.ended == "played" and racer.status == _STANDS)


def is_struck_out(racer: Racer) -> bool:
    return racer.status not in (None, _STANDS)


def places_of(racers: Sequence[Racer]) -> list[int]:
    """Those whom nothing separates share a place."""
    merits = [_merit(racer) for racer in racers]
    return [1 + sum(other < merit for other in merits) for merit in merits]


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
