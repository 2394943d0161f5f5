"""What a tournament's socket is sent. No message grows with the number of entrants."""

import asyncio
from collections.abc import Sequence
from functools import partial
from itertools import islice

from mahjong_protocol.run_stream import Close
from mahjong_protocol.tournament_stream import (
    BOARDS_SENT,
    LEADERS_SENT,
    Racer,
    RaceUpdate,
    StandingsUpdate,
    TournamentUpdate,
)
from mahjong_protocol.tournament_words import advice_for
from mahjong_server.infra.clock import Clock, to_datetime
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.pubsub import PubSub
from mahjong_server.infra.storage.database import Database
from mahjong_server.infra.storage.schema import tournaments
from mahjong_server.play.races import places
from mahjong_server.play.races.watcher import RaceWatcher
from mahjong_server.play.rooms.feed import Feed
from mahjong_server.play.rooms.subscriber import FeedSubscriber
from mahjong_server.play.runs.queries import RunQueries
from mahjong_server.play.tournaments.running_order import running_order
from mahjong_server.play.tournaments.service import TournamentService
from mahjong_server.play.tournaments.views import TournamentView, TournamentViews

_SHORTEST_GAP_S = 0.1
_GAP_FOR_EACH_SOCKET_S = 0.002
_QUIET_BEFORE_GO_MS = 1_000


class TournamentFeed(Feed):
    """Sends “go” to everyone at once, and all else to one socket at a time."""

    def __init__(
        self,
        room_id: int,
        views: TournamentViews,
        service: TournamentService,
        database: Database,
        run_queries: RunQueries,
        pubsub: PubSub,
        clock: Clock,
    ) -> None:
        super().__init__(room_id, service, pubsub, clock)
        self._views = views
        self._database = database
        self._run_queries = run_queries
        self._view: TournamentView | None = None
        self._watcher: RaceWatcher | None = None
        self._racers: Sequence[places.Racer] = ()
        self._order: dict[int, Racer] = {}
        self._race: RaceUpdate | None = None
        self._has_news = False

    async def step(self) -> None:
        if not self.subscribers:
            return
        await self._refresh()
        has_news, self._has_news = self._has_news, False
        for subscriber in list(self.subscribers) if has_news else ():
            await asyncio.sleep(
                0
            )  # Moves are stamped between one socket's messages and the next's.
            subscriber.when_caught_up(partial(self._send_changes, subscriber))
        await asyncio.sleep(self._gap_s())

    async def _read_room(self) -> int | None:
        try:
            view = await self._views.of(tournaments.c.room_id == self.room_id)
        except Problem:
            self._view = self._watcher = None
            return None
        watcher, racers = None, []
        if view.round_id:
            is_same_round = self._view and self._view.round_id == view.round_id
            watcher = self._watcher if is_same_round else None
            watcher = watcher or RaceWatcher(view.round_id, self._database, self._run_queries)
            await watcher.catch_up()
            async with self._database.read() as connection:
                racers = await places.racers_in_order(connection, view.round_id)
        self._view, self._watcher, self._racers = view, watcher, racers
        self._rank()
        return view.round_id

    async def _read_moves(self) -> None:
        if self._watcher and await self._watcher.catch_up():
            self.invalidate()
        self._rank()

    def _publish(self) -> None:
        self._has_news = True
        if self._view and self._watcher:
            for subscriber in self.subscribers:
                is_new_round = subscriber.record_change("round", self._view.round_id)
                if is_new_round and (go := self._watcher.go_message(subscriber.player_id)):
                    subscriber.send(go)

    def _rank(self) -> None:
        self._order, self._race = {}, None
        if self._view and self._watcher:
            self._order = running_order(self._view.row.game, self._racers, self._watcher.boards)
            self._race = RaceUpdate(
                round=self._view.row.rounds_played + 1,
                racers=len(self._order),
                finished=sum(racer.state == "finished" for racer in self._order.values()),
                leaders=list(islice(self._order.values(), BOARDS_SENT)),
                you=None,
            )

    def _gap_s(self) -> float:
        """A crowd is told less often, but “go” does not wait for that."""
        due = self._view and self._view.row.next_round_at
        if due and due - self._clock() < _QUIET_BEFORE_GO_MS:
            return _SHORTEST_GAP_S
        return max(_SHORTEST_GAP_S, _GAP_FOR_EACH_SOCKET_S * len(self.subscribers))

    def _send_changes(self, subscriber: FeedSubscriber) -> None:
        if self._view is None:
            subscriber.close(Close.NOT_FOUND, "The tournament no longer exists.")
            return
        tournament, standings = self._view.tournament, self._view.standings
        if subscriber.record_change("tournament", tournament):
            subscriber.send(TournamentUpdate(now=to_datetime(self._clock()), tournament=tournament))
        player_id = subscriber.player_id or 0
        you, racer = standings.get(player_id), self._order.get(player_id)
        advice = advice_for(you, tournament, is_dealt_in=racer is not None)
        leaders = list(islice(standings.values(), LEADERS_SENT))
        # During a round the leaders only come and go, which is not worth a message to everyone.
        if subscriber.record_change("standings", (you, advice, self._view.round_id or leaders)):
            subscriber.send(StandingsUpdate(leaders=leaders, you=you, advice=advice))
        if self._race and subscriber.record_change("race", (racer, self._race)):
            subscriber.send(self._race.model_copy(update={"you": racer}))
