"""Takes tournaments from round to round. Every process does this, under the room's lock."""

from collections import Counter
from collections.abc import Awaitable, Callable, Mapping
from typing import TypeAlias

from sqlalchemy import delete, insert, select, update

from mahjong_server.infra import background
from mahjong_server.infra.clock import Clock
from mahjong_server.infra.outage_monitor import LATE_S
from mahjong_server.infra.outages import KnownOutages
from mahjong_server.infra.pubsub import ROUNDS, PubSub, room_topic
from mahjong_server.infra.storage.database import Database
from mahjong_server.infra.storage.schema import contestants, rounds, tournaments
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.play.rooms.contest import Contest, Interruption, RoundRow
from mahjong_server.play.rooms.departures import note_leaving
from mahjong_server.play.rooms.polling import PollingLoop
from mahjong_server.play.rooms.queries import latest_round
from mahjong_server.play.tournaments.absentees import awaited_in_vain
from mahjong_server.play.tournaments.queries import (
    Outcome,
    TournamentRow,
    change,
    end,
    lock_tournament,
    players_here,
)
from mahjong_server.play.tournaments.standings import store_ranks
from mahjong_server.play.tournaments.weekly import make_next

WAIT_FOR_PLAYERS_MS = 300_000
LATE_COUNTDOWN_MS = 10_000
"""For a round that has had to wait for players."""
_PREPARED_AHEAD_MS = 30_000

_Step: TypeAlias = Callable[[Transaction, TournamentRow, int], Awaitable[None]]


class TournamentScheduler(PollingLoop):
    """It deals each round. `RoundScheduler` ends it, as it does any other."""

    def __init__(
        self,
        database: Database,
        contests: Mapping[str, Contest],
        pubsub: PubSub,
        outages: KnownOutages,
        clock: Clock,
    ) -> None:
        super().__init__(clock)
        self._database = database
        self._contests = contests
        self._pubsub = pubsub
        self._outages = outages
        self._clock = clock

    async def run(self) -> None:
        with self._pubsub.listening(ROUNDS, self._woken.set):
            await super().run()

    async def step(self) -> int | None:
        is_near = tournaments.c.starts_at <= self._clock() + _PREPARED_AHEAD_MS
        is_current = tournaments.c.ended_at.is_(None)
        query = select(tournaments).where(
            (is_current & is_near) | (tournaments.c.repeats & ~is_current)
        )
        async with self._database.read() as connection:
            rows = [TournamentRow(*row) for row in await connection.execute(query)]
            steps = [(row, await self._step_due(connection, row, self._clock())) for row in rows]
        for game, count in Counter(row.game for row in rows if row.next_round_at).items():
            self._contests[game].prepare(count)
        for row, step in steps:
            if step:
                await background.survive(self._advance(row.id))
        due = (self._outages().postponed(row.next_round_at) for row in rows if row.next_round_at)
        return min((instant for instant in due if instant > self._clock()), default=None)

    async def _advance(self, tournament_id: int) -> None:
        async with self._database.write() as connection:
            row = await lock_tournament(
                connection, tournaments.c.id == tournament_id, self._clock()
            )
            now = self._clock()
            # Decided again under the lock: another process may have got here first.
            if step := await self._step_due(connection, row, now):
                await step(connection, row, now)
        self._pubsub.announce(room_topic(row.room_id))

    async def _step_due(
        self, connection: Transaction, row: TournamentRow, now: int
    ) -> _Step | None:
        outages = self._outages()
        if row.repeats and (row.ended_at or row.started_at):
            return make_next
        if row.ended_at is not None:
            return None
        if row.next_round_at is not None:
            # Not while there may be an outage that is not on record yet.
            is_due = outages.postponed(row.next_round_at) <= now
            return self._deal if is_due and outages.is_settled(now - int(1000 * LATE_S)) else None
        if row.gives_up_at is not None:
            if await _racers_if_enough(connection, row, now):
                return _count_down
            return _give_up if outages.has_passed(row.gives_up_at, now) else None
        played = await _latest(connection, row)
        if played.ended_at is not None:
            return _score
        is_held_up = await awaited_in_vain(connection, played, outages, now)
        return self._stop_absentees if is_held_up else None

    async def _deal(self, connection: Transaction, row: TournamentRow, now: int) -> None:
        if not (player_ids := await _racers_if_enough(connection, row, now)):
            await change(connection, row, next_round_at=None, gives_up_at=now + WAIT_FOR_PLAYERS_MS)
            return
        last = await latest_round(connection, row.room_id)
        new_round = insert(rounds).values(
            room_id=row.room_id, number=last.number + 1 if last else 1, starts_at=now, rated=False
        )
        played = RoundRow(*(await connection.execute(new_round.returning(rounds))).one())
        ends_by = await self._contests[row.game].begin(connection, played, player_ids)
        if ends_by is None:  # The deal is still being found, and will wake this loop.
            await connection.execute(delete(rounds).filter_by(id=played.id))
            return
        await connection.execute(update(rounds).filter_by(id=played.id).values(ends_by=ends_by))
        entered = [{"round_id": played.id, "player_id": player_id} for player_id in player_ids]
        await connection.execute(insert(contestants), entered)
        await change(connection, row, next_round_at=None, started_at=row.started_at or now)

    async def _stop_absentees(self, connection: Transaction, row: TournamentRow, now: int) -> None:
        played = await _latest(connection, row)
        gone = await awaited_in_vain(connection, played, self._outages(), now)
        for player_id, last_there in gone.items():
            await note_leaving(connection, played.id, player_id, last_there)
            await self._contests[row.game].abandon(connection, played, player_id, now)


async def _latest(connection: Transaction, row: TournamentRow) -> RoundRow:
    played = await latest_round(connection, row.room_id)
    assert played
    return played


async def _racers_if_enough(connection: Transaction, row: TournamentRow, now: int) -> list[int]:
    """Once it has begun one is enough, or a leader could end it by leaving."""
    here = list(await connection.scalars(players_here(row.room_id, now)))
    return here if len(here) >= (1 if row.rounds_played else 2) else []


async def _count_down(connection: Transaction, row: TournamentRow, now: int) -> None:
    await change(connection, row, next_round_at=now + LATE_COUNTDOWN_MS, gives_up_at=None)


async def _give_up(connection: Transaction, row: TournamentRow, now: int) -> None:
    if row.rounds_played:
        await _finish(connection, row, now)
    else:
        await end(connection, row, Outcome.TOO_FEW, now)


async def _score(connection: Transaction, row: TournamentRow, now: int) -> None:
    """A round that has no places does not count, so another is raced in its stead."""
    if (await _latest(connection, row)).interruption != Interruption.UNPLACED:
        row = row._replace(rounds_played=row.rounds_played + 1)
    await change(connection, row, rounds_played=row.rounds_played, next_round_at=now + row.break_ms)
    if row.rounds_played == row.rounds:
        await _finish(connection, row, now)


async def _finish(connection: Transaction, row: TournamentRow, now: int) -> None:
    await end(connection, row, Outcome.FINISHED, now)
    await store_ranks(connection, row)
