"""Tournaments under a clock that the test turns: through the services, or on a server."""

from datetime import datetime

import pytest

from mahjong_protocol.tournaments import CreateTournament
from mahjong_server.infra.clock import to_datetime, to_ms
from mahjong_server.play.runs.session import RunSession
from mahjong_server.play.tournaments.queries import with_code
from tests.harness.waiting import eventually

HUMAN_MS = 25_000
"""Long enough for a whole game not to be held for review."""


def create(player, clock, **chosen):
    """The response to a request for a tournament that starts in a minute."""
    usual = {"name": "Friday Cup", "game": "sprint", "starts_at": in_ms(clock, 60_000).isoformat()}
    return player.post("/tournaments", **usual | chosen)


def in_ms(clock, ms):
    return to_datetime(clock() + ms)


def turn_to_go(server, clock, code, here):
    """Start the next round, once that many entrants have been seen just before it."""

    def details():
        return server.get(f"/tournaments/{code}").json()

    due = eventually(lambda: details()["tournament"]["next_round_at"])
    clock.now = max(clock.now, to_ms(datetime.fromisoformat(due)) - 1)
    eventually(lambda: sum(entrant["here"] for entrant in details()["standings"]) == here)
    clock.advance(1)
    eventually(lambda: details()["tournament"]["phase"] == "racing")


class DirectTournament:
    """One tournament, with no sockets. Those in `connected` are seen whenever time passes."""

    def __init__(self, runner, new_features, clock, names, chosen):
        self.run, self.clock, self._players = runner.run, clock, {}
        self.new_features, self.features = new_features, new_features()
        self.connected = set()
        usual = {"name": "Cup", "game": "sprint", "starts_at": in_ms(clock, 60_000)}
        asked = CreateTournament(**usual | chosen)
        self.code = self.run(self.features.tournaments.create(self.player("Host"), asked))
        self.join(*names)

    def player(self, name):
        if name not in self._players:
            joined = self.run(self.features.accounts.join(name))
            self._players[name] = self.run(self.features.accounts.recognise(joined.token))
        return self._players[name]

    @property
    def view(self):
        return self.run(self.features.tournament_views.of(with_code(self.code)))

    @property
    def tournament(self):
        return self.view.tournament

    @property
    def standings(self):
        return {entrant.name: entrant for entrant in self.view.standings.values()}

    @property
    def points(self):
        return [(name, entrant.points) for name, entrant in self.standings.items()]

    def join(self, *names):
        self.connected |= set(names)
        for name in names:
            self.run(self.features.tournaments.join(self.player(name), self.code))

    def leave(self, name):
        self.run(self.features.tournaments.leave(self.player(name), self.code))

    def in_transaction(self, work, *arguments):
        async def transact():
            async with self.features.database.write() as connection:
                return await work(connection, *arguments)

        return self.run(transact())

    def pass_time(self, ms):
        """Turn the clock, and do once what the server does every second."""
        self.clock.advance(ms)
        features, ids = self.features, [self.player(name).id for name in self.connected]
        self.run(features.tournaments.mark_present(self.view.row.room_id, ids))
        for job in (
            features.room_service.remove_absent,
            features.expiry.sweep,
            features.round_scheduler.step,
            features.tournament_scheduler.step,
        ):
            self.run(job())

    def restart(self, after_ms):
        self.run(self.features.outage_monitor.pulse())
        self.clock.advance(after_ms)
        self.features = self.new_features()
        self.run(self.features.outage_monitor.pulse())

    def go(self):
        self.clock.now = max(self.clock.now, to_ms(self.tournament.next_round_at))
        eventually(lambda: self.pass_time(0) or self.tournament.phase == "racing")

    def racers(self):
        records = self.run(self.features.run_queries.of_round(self.view.round_id))
        return {record.player_name: record for record in records}

    def play(self, name, moves=slice(None)):
        """Make these moves now, or this part of a whole game's."""
        record = self.racers()[name]
        session = RunSession(record)
        if isinstance(moves, slice):
            moves = record.rules.demo_moves(record.begun().state)[moves]
        for seq, move in enumerate(moves, len(record.log) + 1):
            assert session.receive(seq, move, self.clock()) is None
        self.run(self.features.run_recorder.save(session))

    def race(self, *finishers):
        """A whole round, which they finish in this order."""
        self.go()
        self.clock.advance(HUMAN_MS)
        for name in finishers:
            self.clock.advance(100)
            self.play(name)
        self.pass_time(0)


@pytest.fixture
def open_tournament(processes, clock):
    return lambda *names, **chosen: DirectTournament(*processes, clock, names, chosen)
