"""Rooms driven through the server's services, with no sockets and no waiting for its loops."""

import asyncio
from contextlib import suppress

import pytest

from mahjong_server.features import Features
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.settings import Settings
from mahjong_server.play.rooms.queries import with_code
from mahjong_server.play.rooms.service import COUNTDOWN_MS
from mahjong_server.play.runs.session import RunSession
from tests.harness.waiting import eventually
from tests.harness.wire import moves_to_finish

HUMAN_MS = 25_000
"""Long enough for a whole game not to be held for review."""


class DirectRoom:
    """One room. Its members are named by strings, and the first is the host."""

    def __init__(self, runner, new_features, clock, names, game):
        self.run, self._clock = runner.run, clock
        self.new_features, self.features = new_features, new_features()
        self._players = {}
        opening = self.features.room_service.open(self.player(names[0]), game, False, {})
        self.code = self.run(opening)
        self.join(*names[1:])

    def player(self, name):
        if name not in self._players:
            joined = self.run(self.features.accounts.join(name))
            self._players[name] = self.run(self.features.accounts.recognise(joined.token))
        return self._players[name]

    @property
    def view(self):
        return self.run(self.features.rooms.of(with_code(self.code))).room

    def join(self, *names):
        self._each(names, self.features.room_service.join)

    def ready(self, *names):
        self._each(names, self.features.room_service.set_ready, True)

    def leave(self, name):
        self._each([name], self.features.room_service.leave)

    def start(self, name):
        self._each([name], self.features.room_service.start)

    def add_bot(self, name, level):
        self._each([name], self.features.host_controls.add_bot, level, None)

    def remove_bot(self, name, bot_name):
        self._each([name], self.features.host_controls.remove_bot, bot_name)

    def pass_time(self, ms):
        """Turn the clock, and do once what the server does every second."""
        self._clock.advance(ms)
        self.run(self.features.room_service.remove_absent())
        self.run(self.features.expiry.sweep())
        self.run(self.features.round_scheduler.step())

    def restart(self, after_ms):
        """The process dies, and the next has no goodbye from it."""
        self.run(self.features.outage_monitor.pulse())
        self._clock.advance(after_ms)
        self.features = self.new_features()
        self.run(self.features.outage_monitor.pulse())

    def begin_race(self):
        self.ready(*(member.name for member in self.view.members if not member.bot))
        self.count_down()

    def count_down(self):
        self._clock.advance(COUNTDOWN_MS)
        # The first step asks for a deal, which is found in the background.
        eventually(lambda: self.pass_time(0) or self.view.phase == "playing")

    def racer(self, name):
        """Their run, as stored."""
        [run_id] = [each.run_id for each in self.view.round.players if each.name == name]
        return self.run(self.features.run_queries.by_public_id(run_id))

    def play(self, name, moves=None):
        """Make these moves now, or else play to the end. Returns any result."""
        record = self.racer(name)
        session = RunSession(record)
        moves = moves or moves_to_finish({"deal": record.setup})
        for seq, move in enumerate(moves, len(record.log) + 1):
            assert session.receive(seq, move, self._clock()) is None
        self.run(self.features.run_recorder.save(session))
        return self.racer(name).result

    def _each(self, names, action, *arguments):
        for name in names:
            self.run(action(self.player(name), self.code, *arguments))


def problem_from(action, *arguments):
    """The status and code with which it is refused."""
    with pytest.raises(Problem) as refused:
        action(*arguments)
    return refused.value.code.status, refused.value.code


@pytest.fixture
def processes(database_url, clock):
    """An event loop's runner, and a function that builds one more process's services on it."""
    started = []

    def new_features():
        """What one more server process on the same database would have."""
        features = Features(Settings(database_url=database_url), clock)
        started.append((features, runner.get_loop().create_task(features.move_log.write_forever())))
        return features

    async def stop():
        for features, writing in started:
            writing.cancel()
            with suppress(asyncio.CancelledError):
                await writing
            features.workers.close()
            await features.database.close()

    with asyncio.Runner() as runner:
        yield runner, new_features
        runner.run(stop())


@pytest.fixture
def open_room(processes, clock):
    return lambda *names, game="match": DirectRoom(*processes, clock, names, game)
