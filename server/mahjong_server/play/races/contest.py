"""A live race: one fresh deal, and an ordinary run for each racer."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, get_args

from sqlalchemy import ColumnElement, exists, insert, select, update

from mahjong_engine.errors import BadSetup
from mahjong_engine.game import Level, RaceGame
from mahjong_server.infra.outages import KnownOutages
from mahjong_server.infra.storage.database import Database
from mahjong_server.infra.storage.schema import (
    bot_plans,
    instances,
    players,
    results,
    rounds,
    runs,
)
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.play.races.deals import RaceDeals
from mahjong_server.play.races.interruptions import connections_in, interruption_of
from mahjong_server.play.races.places import (
    HAS_FINISHED,
    Racer,
    has_finished,
    is_struck_out,
    note_late_leavers,
    places_of,
    racers_in_order,
)
from mahjong_server.play.races.ratings import RatingChange, rate
from mahjong_server.play.races.watcher import RaceWatcher
from mahjong_server.play.rooms.contest import ContestantRun, FinalPlace, Interruption, RoundRow
from mahjong_server.play.rooms.service import COUNTDOWN_MS
from mahjong_server.play.runs.queries import NewRun, RunQueries, insert_run, result_from

_LONGEST_RACE_MS = 20 * 60_000
_SHORTEST_LAST_CALL_MS = 60_000


class RaceContest:
    fewest_players = 2
    most_players = 50
    countdown_ms = COUNTDOWN_MS
    has_seats = False
    bot_levels: Sequence[Level] = get_args(Level)

    def __init__(
        self,
        game: RaceGame[Any],
        deals: RaceDeals,
        database: Database,
        run_queries: RunQueries,
        outages: KnownOutages,
    ) -> None:
        self._deals = deals
        self._game = game
        self._database = database
        self._run_queries = run_queries
        self._outages = outages

    def check_options(self, chosen: Mapping[str, object]) -> Mapping[str, object]:
        if chosen:
            raise BadSetup("A race has no options.")
        return {}

    def prepare(self, rounds: int) -> None:
        self._deals.want(rounds)

    async def begin(
        self, connection: Transaction, played: RoundRow, player_ids: Sequence[int]
    ) -> int | None:
        if (deal := self._deals.take()) is None:
            return None
        game, go, (seed, setup, _) = self._game, played.starts_at, deal
        run = NewRun(0, game.name, game.rules_version, setup, "race", go, go + _LONGEST_RACE_MS)
        run = run._replace(seed=seed, clock_starts_by=go, round_id=played.id)
        entered = select(*players.c["id", "bot_level"]).where(players.c.id.in_(player_ids))
        for player_id, bot_level in await connection.execute(entered.order_by(players.c.id)):
            run_id = await connection.run_sync(
                partial(insert_run, run._replace(player_id=player_id))
            )
            if bot_level:
                await connection.execute(insert(bot_plans).values(run_id=run_id, due_at=go))
        return run.deadline

    async def abandon(
        self, connection: Transaction, played: RoundRow, player_id: int, now: int
    ) -> None:
        is_theirs = exists().where(runs.c.id == instances.c.id, runs.c.player_id == player_id)
        # Or a host could remove the bot that is about to beat them.
        is_bots = exists().where(bot_plans.c.run_id == instances.c.id)
        run = update(instances).where(instances.c.round_id == played.id, is_theirs)
        run = run.where(~is_bots, instances.c.deadline > now)
        await connection.execute(run.values(deadline=now))

    def needs_review(self) -> ColumnElement[bool]:
        in_round = instances.c.round_id == rounds.c.id
        anyone_racing = exists().where(in_round, instances.c.deadline.is_not(None))
        has_a_new_leader = exists().where(
            in_round,
            results.c.run_id == instances.c.id,
            HAS_FINISHED,
            rounds.c.key_to_beat.is_(None) | (results.c.sort_key < rounds.c.key_to_beat),
        )
        return ~anyone_racing | has_a_new_leader

    async def review(
        self, connection: Transaction, played: RoundRow, now: int
    ) -> Sequence[FinalPlace] | None:
        racers = await racers_in_order(connection, played.id)
        if any(racer.ended is None for racer in racers):
            if has_finished(racers[0]) and racers[0].sort_key != played.key_to_beat:
                await self._set_last_call(connection, played, racers[0], now)
            return None
        outages, connected = self._outages(), await connections_in(connection, played.id)
        if not all(outages.is_settled(racer.finished_at) for racer in connected):
            return None  # There may have been an outage that is not on record yet.
        if interruption := interruption_of(connected, played.starts_at, outages):
            this_round = update(rounds).filter_by(id=played.id)
            await connection.execute(this_round.values(interruption=interruption.value))
        if interruption is Interruption.UNPLACED:
            return []
        await note_late_leavers(connection, played, outages)
        racers = await racers_in_order(connection, played.id)
        places = places_of(racers)
        is_rated = played.rated and not interruption
        rated = await self._rate(connection, racers, now) if is_rated else {}
        return [
            FinalPlace(
                racer.player_id,
                place,
                sum(other > place for other in places) if has_finished(racer) else 0,
                *rated.get(racer.player_id, (None, None)),
            )
            for place, racer in zip(places, racers, strict=True)
        ]

    async def runs_of(self, connection: Transaction, round_id: int) -> Mapping[int, ContestantRun]:
        return {
            row.player_id: ContestantRun(row.public_id, result_from(row) if row.ended else None)
            for row in await racers_in_order(connection, round_id)
        }

    def watch(self, round_id: int) -> RaceWatcher:
        return RaceWatcher(round_id, self._database, self._run_queries)

    async def _rate(
        self, connection: Transaction, racers: Sequence[Racer], now: int
    ) -> Mapping[int, RatingChange]:
        people = [racer for racer in racers if not racer.is_bot]
        if len(people) < 2 or not has_finished(people[0]):
            return {}
        places = dict(zip((each.player_id for each in people), places_of(people), strict=True))
        struck_out = {each.player_id for each in people if is_struck_out(each)}
        return await rate(connection, self._game.name, places, struck_out, now)

    async def _set_last_call(
        self, connection: Transaction, played: RoundRow, leader: Racer, now: int
    ) -> None:
        # Finishing first is not winning, so nobody is stopped while they could still come first.
        beaten_at = played.starts_at + self._game.time_to_beat_ms(leader.sort_key)
        limit = max(now + _SHORTEST_LAST_CALL_MS, beaten_at)
        limit = min(limit, played.ends_by or limit)
        this_round = update(rounds).filter_by(id=played.id)
        await connection.execute(this_round.values(key_to_beat=leader.sort_key, ends_by=limit))
        still_racing = instances.c.round_id == played.id, instances.c.deadline > limit
        await connection.execute(update(instances).where(*still_racing).values(deadline=limit))
