"""Each player's wins and points in a room. A round that has ended is added once, and remembered."""

from collections import OrderedDict
from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import bindparam, func, select

from mahjong_server.infra.storage.schema import contestants, rounds
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.play.rooms.contest import RoundRow

_ROOMS_KEPT = 2_000
_TALLIES = (
    select(
        contestants.c.player_id,
        func.count().filter(contestants.c.place == 1, contestants.c.points > 0),
        func.coalesce(func.sum(contestants.c.points), 0),
    )
    .join(rounds)
    .where(rounds.c.room_id == bindparam("room"))
    .where(rounds.c.number > bindparam("after"), rounds.c.number <= bindparam("last"))
    .group_by(contestants.c.player_id)
)


class Tally(NamedTuple):
    wins: int = 0
    points: int = 0


class RoomTallies:
    def __init__(self) -> None:
        self._known: OrderedDict[int, tuple[int, Mapping[int, Tally]]] = OrderedDict()
        """For each room, the number of the last round counted, and the tallies by player."""

    async def up_to(self, connection: Transaction, latest: RoundRow) -> Mapping[int, Tally]:
        last = latest.number - (latest.ended_at is None)
        counted, tallies = self._known.get(latest.room_id, (0, {}))
        if counted > last:  # This transaction began before the one that counted.
            counted, tallies = 0, {}
        if counted < last:
            tallies, span = dict(tallies), {"room": latest.room_id, "after": counted, "last": last}
            for player_id, wins, points in await connection.execute(_TALLIES, span):
                before = tallies.get(player_id, Tally())
                tallies[player_id] = Tally(before.wins + wins, before.points + points)
        self._known[latest.room_id] = last, tallies
        self._known.move_to_end(latest.room_id)
        if len(self._known) > _ROOMS_KEPT:
            self._known.popitem(last=False)
        return tallies
