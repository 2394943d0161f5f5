"""Whatever happens to tries, every record agrees with a plain computation over them."""

from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from mahjong_engine.match.sprint import Sprint
from mahjong_engine.timed import RESIGN
from mahjong_server.ops.admin.bans import PlayerBans
from mahjong_server.ops.admin.moderation import RunModeration
from mahjong_server.ops.own_data.erasure import erase
from mahjong_server.play.runs.session import RunSession
from mahjong_server.players.hosts import Host
from mahjong_server.results.leaderboards.service import LeaderboardParameters

GAME = Sprint()
NO_TIME = float("inf")
DAY_MS = 86_400_000


@dataclass
class Try:
    run_id: str
    day: date
    final_ms: float = NO_TIME
    ruling: str = "none"
    ended_at: int | None = None

    @property
    def time(self):
        return self.final_ms if self.ruling == "none" else NO_TIME


def plain_time(five):
    """Of one try, or the average of five."""
    times = sorted(each.time for each in five)
    kept = times[1:-1] or times
    return NO_TIME if NO_TIME in kept else round(Fraction(sum(kept), len(kept)))


def plain_best(tries, kind, day):
    """The time, when it was set and by which run. Of equal times, the first."""
    size = {"single": 1, "average": 5}[kind]
    spans = [tries[start : start + size] for start in range(len(tries) - size + 1)]
    marks = [
        (plain_time(span), span[-1].ended_at, span[-1].run_id)
        for span in spans
        if all(day in (None, each.day) for each in span)
    ]
    return min((mark for mark in marks if mark[0] != NO_TIME), default=None)


class Club:
    """Players who use two server processes at random, and their own notes of what they did."""

    def __init__(self, processes, clock, seed):
        runner, new_features = processes
        self.run, self.clock, self.chance = runner.run, clock, Random(seed)
        self.both = new_features(), new_features()
        self.players, self.tries, self.banned = {}, {}, set()
        for name in ("East", "South", "West"):
            self.join(name)

    @property
    def features(self):
        return self.chance.choice(self.both)

    def join(self, name):
        joined = self.run(self.features.accounts.join(name))
        self.players[name] = self.run(self.features.accounts.recognise(joined.token))
        self.tries[name] = []

    def ended(self, name):
        return [each for each in self.tries[name] if each.ended_at]

    def start(self, name):
        """A try that is left open. The next one abandons it."""
        self.close(name)
        record = self.run(self.features.tries.start(self.players[name], GAME))
        self.tries[name].append(Try(record.public_id, self.features.records.today()))
        return record

    def close(self, name):
        for each in self.tries[name]:
            each.ended_at = each.ended_at or self.clock()

    def play(self, name, ms=None, ending=()):
        session, ms = RunSession(self.start(name)), ms or self.chance.randrange(20, 30) * 1_001
        line = GAME.demo_moves(session.run.state)
        for seq, move in enumerate([line[0], *(ending or line[1:])], 1):
            assert session.receive(seq, move, self.clock() + (ms if seq > 1 else 0)) is None
        self.clock.advance(ms)
        self.run(self.features.run_recorder.save(session))
        self.close(name)
        if not ending:
            self.tries[name][-1].final_ms = ms + 5_000 * session.run.state.tiles_left

    def resign(self, name):
        self.play(name, ending=[RESIGN])

    def rush(self, name):
        self.play(name, ms=40)
        self.tries[name][-1].ruling = "held"

    def sleep(self, _):
        """Past midnight, by when every open try has expired."""
        self.clock.advance(DAY_MS)
        self.run(self.features.expiry.sweep())
        for name, tries in self.tries.items():
            for each in tries[len(self.ended(name)) :]:
                record = self.run(self.features.run_queries.to_show(each.run_id))
                assert record.result.ended == "expired"
                each.ended_at = record.created_at + GAME.open_limit_ms

    def void(self, name):
        if ended := self.ended(name):
            chosen = self.chance.choice(ended)
            self.run(RunModeration(self.host).void(chosen.run_id))
            chosen.ruling = "void"

    def release(self, name):
        for each in [each for each in self.tries[name] if each.ruling != "none"][-1:]:
            self.run(RunModeration(self.host).approve(each.run_id))
            each.ruling = "none"

    @property
    def host(self):
        return Host(self.features.database, self.clock, shell_user="root")

    def ban(self, name):
        self.run(PlayerBans(self.host).ban(name, None))
        self.close(name)
        self.banned.add(name)

    def unban(self, name):
        self.run(PlayerBans(self.host).unban(name))
        self.banned.remove(name)

    def delete(self, name):
        async def erasing():
            async with self.features.database.write() as connection:
                await erase(connection, self.players[name].id, self.clock())

        self.run(erasing())
        self.join(name)

    def live(self, steps):
        deeds = {self.play: 60, self.start: 6, self.resign: 4, self.rush: 7, self.void: 5}
        deeds |= {self.release: 5, self.sleep: 3, self.ban: 3, self.delete: 1}
        for _ in range(steps):
            name = self.chance.choices(list(self.players), [5, 3, 1])[0]
            [deed] = self.chance.choices(list(deeds), deeds.values())
            self.clock.advance(1)
            (self.unban if name in self.banned else deed)(name)
            self.check_boards({self.features.records.today(), None})

    def check_boards(self, days):
        features = self.features
        for kind, day in product(("single", "average"), days):
            bests = {name: plain_best(self.ended(name), kind, day) for name in self.players}
            listed = sorted(
                (*best, n) for n, best in bests.items() if best and n not in self.banned
            )
            source = features.records.source(GAME.name, kind, str(day or "all-time"))
            page = self.run(features.boards.page(source, LeaderboardParameters()))
            assert [(row.score, row.run_id, row.name) for row in page.entries] == [
                (time, run_id, name) for time, _, run_id, name in listed
            ]

    def check_everything(self):
        self.check_boards({each.day for tries in self.tries.values() for each in tries})
        for name in self.players:
            ended = self.ended(name)
            for number in range(1, len(ended) + 1):
                self.check_report(ended[:number])

    def check_report(self, tries):
        record = self.run(self.features.run_queries.to_show(tries[-1].run_id))
        report = self.run(self.features.records.of_try(record))
        assert report.tries == len(tries)
        assert [time or NO_TIME for time in report.last_five] == [each.time for each in tries[-5:]]
        gains = {}
        for kind in ("single", "average"):
            before, now = plain_best(tries[:-1], kind, None), plain_best(tries, kind, None)
            if now != before:
                gains[kind] = before and before[0] - now[0]
        assert {each.kind: each.by_ms for each in report.new_bests} == gains


@pytest.mark.both_databases
@pytest.mark.parametrize(
    ("seed", "steps"),
    [(0, 15), *(pytest.param(seed, 120, marks=pytest.mark.slow) for seed in (1, 2))],
)
def test_records_agree_with_a_plain_computation(processes, clock, seed, steps):
    club = Club(processes, clock, seed)
    for deed in (club.play, club.start, *[club.play] * 3, club.rush, club.play, club.void):
        deed("East")
    club.live(steps)
    club.check_everything()
