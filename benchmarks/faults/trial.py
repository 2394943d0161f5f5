"""One database's share of the trial."""

import asyncio
import math
import random
import tempfile
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple, TypeVar

import httpx

from benchmarks.faults.audit import audit
from benchmarks.faults.players import Crowd
from benchmarks.faults.room_audit import audit_races, audit_tables
from benchmarks.faults.rooms import Groups
from benchmarks.faults.sabotage import Saboteur
from benchmarks.faults.services import GameServer, Postgres, Redis, Service

Started = TypeVar("Started", bound=Service)

_RECOVERY_S = 60
_PLAYERS_PER_ROOM = 10
"""For so many who play alone, one group races and one sits at a table."""
_MOST_GROWTH = 50 * 2**20


class Report(NamedTuple):
    games: int
    moves: int
    races: int
    interrupted_races: int
    table_moves: int
    faults: Counter[str]
    most_growth: int
    findings: list[str]


def run_trial(
    database: str,
    games: int,
    faults: int,
    players: int,
    seed: int = 0,
    prepare: Callable[[str], None] | None = None,
) -> Report:
    """At least that many games and faults, on two server processes and `sqlite` or `postgres`.

    `prepare` is given the new database's URL before the servers start.
    """
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="mahjong-faults-")))
        folder.chmod(0o711)

        def kept(service: Started) -> Started:
            stack.callback(service.stop)
            return service

        postgres = kept(Postgres(folder)) if database == "postgres" else None
        redis = kept(Redis(folder)) if postgres else None
        file = folder / "faults.db"
        url = postgres.url if postgres else f"sqlite:///{file}"
        if prepare:
            prepare(url)
        settings = {
            "MAHJONG_DATABASE_URL": url,
            "MAHJONG_REDIS_URL": redis.url if redis else "",
            "MAHJONG_SIGNUPS_PER_HOUR": "1000000",
            "MAHJONG_REVIEW_RATE": "0",
        }
        servers = [kept(GameServer(settings)) for _ in range(2)]
        crowd = Crowd([server.address for server in servers], random.Random(seed))
        groups, saboteur = Groups(crowd), Saboteur(crowd, servers, postgres, redis, file)
        done = asyncio.run(_play(groups, saboteur, games, faults, players))
        findings = crowd.broken_promises + asyncio.run(audit(url, crowd.games))
        in_races, interrupted = asyncio.run(audit_races(url, groups.races))
        findings += in_races + asyncio.run(audit_tables(url, groups.answers.values()))
        findings += [f"A server logged: {line}" for server in servers for line in server.log]
    if saboteur.most_growth > _MOST_GROWTH:
        findings.append("A server's memory grew by over 50 MiB while its database was away.")
    played = crowd.finished(), crowd.acknowledged(), len(groups.races), interrupted
    return Report(*played, len(groups.answers), done, saboteur.most_growth, findings)


async def _play(
    groups: Groups, saboteur: Saboteur, games: int, faults: int, players: int
) -> Counter[str]:
    crowd = groups.crowd
    enough, done, repertoire = asyncio.Event(), Counter[str](), saboteur.repertoire()
    async with httpx.AsyncClient(trust_env=False, timeout=30) as http, asyncio.TaskGroup() as group:
        playing = [group.create_task(crowd.play_until(enough, http)) for _ in range(players)]
        for _ in range(math.ceil(players / _PLAYERS_PER_ROOM)):
            playing.append(group.create_task(groups.race_until(enough, http)))
            playing.append(group.create_task(groups.sit_until(enough, http)))
        async with asyncio.timeout(_RECOVERY_S):  # So that the first faults find them in play.
            while not (groups.answers and any(race.games for race in groups.races)):  # noqa: ASYNC110
                await asyncio.sleep(0.05)
        while done.total() < faults or crowd.finished() < games:
            await _see_progress(crowd, 20 * players)
            # The faults are spread evenly over the games.
            if done.total() < faults and crowd.finished() * faults >= done.total() * games:
                if done.total() % len(repertoire) == 0:
                    crowd.chance.shuffle(repertoire)
                fault = repertoire[done.total() % len(repertoire)]
                await fault()
                done[fault.__name__] += 1
        enough.set()
        async with asyncio.timeout(_RECOVERY_S):
            await asyncio.gather(*playing)
    return done


async def _see_progress(crowd: Crowd, moves: int) -> None:
    """Times out unless the servers recover by themselves."""
    wanted = crowd.acknowledged() + moves
    async with asyncio.timeout(_RECOVERY_S):
        while crowd.acknowledged() < wanted:  # noqa: ASYNC110
            await asyncio.sleep(0.05)
