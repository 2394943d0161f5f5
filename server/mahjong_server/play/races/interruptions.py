"""What an outage during a race costs it: its rating, and perhaps its places."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import bindparam, select

from mahjong_server.infra.outages import RECONNECT_MS, Outage, Outages
from mahjong_server.infra.storage.schema import instances, players, results, runs
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.play.rooms.contest import Interruption

_PROMPT_MS = 2_000
"""An outage is dated from the pulse before it, and waiting moves follow a `hello` at once."""
_PEOPLE = (
    select(*runs.c["sockets", "connected_at"], *results.c["ended", "finished_at"])
    .select_from(instances.join(runs).join(players).join(results))
    .where(instances.c.round_id == bindparam("round"), players.c.bot_level.is_(None))
)


class RacerConnection(NamedTuple):
    """How a racer was connected to their run, and how it ended."""

    sockets: int
    connected_at: int | None
    ended: str
    finished_at: int

    def was_heard_through(self, outage: Outage, go: int) -> bool:
        """Moves on a socket that stayed open have true stamps, however late they were stored."""
        if outage.was_stalled or self.connected_at is None:
            return False
        is_first_and_prompt = self.sockets == 1 and (
            self.connected_at <= max(go, outage.began_at) + _PROMPT_MS
        )
        return is_first_and_prompt or self.connected_at < outage.began_at

    def finished_unheard(self, outage: Outage) -> bool:
        heard_again_at = max(self.connected_at or 0, outage.ended_at if outage.was_stalled else 0)
        # A later socket is not the outage's doing, and must not let a loser void the places.
        heard_again_at = min(heard_again_at, outage.ended_at + RECONNECT_MS)
        return self.ended == "played" and self.finished_at < heard_again_at + _PROMPT_MS


async def connections_in(connection: Transaction, round_id: int) -> list[RacerConnection]:
    return [RacerConnection(*row) for row in await connection.execute(_PEOPLE, {"round": round_id})]


def interruption_of(
    racers: Sequence[RacerConnection], go: int, outages: Outages
) -> Interruption | None:
    met = [(racer, outage) for racer in racers for outage in outages.during(go, racer.finished_at)]
    if any(
        racer.finished_unheard(outage) and not racer.was_heard_through(outage, go)
        for racer, outage in met
    ):
        return Interruption.UNPLACED
    # Even if every socket held, or a loser could choose to be unrated by dropping theirs.
    return Interruption.UNRATED if met else None
