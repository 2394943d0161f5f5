"""All else that a server does while people race: boards being read, and rooms full of bots."""

import asyncio
import json
import random
from collections.abc import Iterator, Sequence
from typing import get_args

from benchmarks.load.pacing import Playing, Tally
from benchmarks.load.racers import Api, move_frames, play_out
from mahjong_engine.game import Level
from mahjong_engine.registry import MAIN_GAME
from mahjong_protocol.runs import Run

READS_PER_SECOND = 10
ROOMS = 5
_SWAPS_IN_A_RACE = 40  # Races are cut short, so that decks are dealt and bots plan throughout.


def bustle(api: Api, tokens: Iterator[str]) -> Sequence[Playing]:
    rooms = [_race_bots(api, next(tokens)) for _ in range(ROOMS)]
    return [_read_boards(api, next(tokens)), *rooms]


async def _read_boards(api: Api, token: str) -> None:
    async with asyncio.TaskGroup() as reads:
        while True:
            board = random.choice(["daily/today", "daily/today", "weekly/today", "all-time"])
            reads.create_task(api.ask("GET", f"/leaderboards/{MAIN_GAME}/{board}", token))
            await asyncio.sleep(random.expovariate(READS_PER_SECOND))


async def _race_bots(api: Api, token: str) -> None:
    await asyncio.sleep(random.uniform(0, 10))
    path = f"/rooms/{(await api.ask('POST', '/rooms', token, game=MAIN_GAME))['code']}"
    for level in get_args(Level):
        await api.ask("POST", f"{path}/bots", token, level=level)
    frames = move_frames(["a1b1"] * _SWAPS_IN_A_RACE + ["resign"])

    async def race(run: Run) -> None:
        await play_out(await api.open_run(run.id, token), frames, 0, Tally())

    async with await api.stream(path, token) as room, asyncio.TaskGroup() as races:
        phase = None
        async for frame in room:
            news = json.loads(frame)
            if news["type"] == "go":
                races.create_task(race(Run(**news["run"])))
            elif news["type"] == "room" and phase != (phase := news["room"]["phase"]) == "lobby":
                await api.ask("POST", f"{path}/ready", token, ready=True)
