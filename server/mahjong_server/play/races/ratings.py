"""Ratings, by openskill's Plackett-Luce model."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from openskill.models import PlackettLuce, PlackettLuceRating
from sqlalchemy import insert, select, update

from mahjong_server.infra.storage.schema import ratings
from mahjong_server.infra.storage.transaction import Transaction

_MODEL = PlackettLuce()
_NEWCOMER = 1_000
_POINTS_PER_UNIT = 40


class RatingChange(NamedTuple):
    rating: int
    change: int


def _shown(skill: PlackettLuceRating) -> int:
    """A cautious estimate, so that one lucky race does not top the board."""
    return round(_NEWCOMER + _POINTS_PER_UNIT * skill.ordinal())


async def rate(
    connection: Transaction,
    game: str,
    places: Mapping[int, int],
    struck_out: Collection[int],
    now: int,
) -> dict[int, RatingChange]:
    """By player. Those struck out take their loss, but do not enter the board by it."""
    # Locked in one order, since two rooms that share players may finish together.
    query = select(ratings).where(ratings.c.game == game, ratings.c.player_id.in_(list(places)))
    rows = await connection.execute(query.order_by(ratings.c.player_id).with_for_update())
    known = {row.player_id: row for row in rows}
    before = [
        _MODEL.rating(known[player].mu, known[player].sigma) if player in known else _MODEL.rating()
        for player in places
    ]
    shown_before = [_shown(skill) for skill in before]
    after = _MODEL.rate([[skill] for skill in before], ranks=list(map(float, places.values())))
    changes = {}
    for player, [skill], was in zip(places, after, shown_before, strict=True):
        old = known.get(player)
        if old is None and player in struck_out:
            continue
        key = {"player_id": player, "game": game}
        write = update(ratings).filter_by(**key) if old else insert(ratings).values(**key)
        await connection.execute(
            write.values(
                mu=skill.mu,
                sigma=skill.sigma,
                played=(old.played if old else 0) + 1,
                wins=(old.wins if old else 0) + (places[player] == 1),
                sort_key=-_shown(skill),
                reached_at=now,
            )
        )
        changes[player] = RatingChange(_shown(skill), _shown(skill) - was)
    return changes
