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

READS_PER_SECOND = 10
ROOMS = 5
_SWAPS_IN_A_RACE = 15  # Races are cut short, so that decks are dealt and bots plan throughout.


class OtherTraffic:
    def __init__(self, api: Api, tokens: Iterator[str]) -> None:
        self.reads = self.races = 0
        self._api = api
        self._tokens = tokens

    def doings(self) -> Sequence[Playing]:
        rooms = [self._race_bots(next(self._tokens)) for _ in range(ROOMS)]
        return [self._read_boards(next(self._tokens)), *rooms]

    async def _read_boards(self, token: str) -> None:
        async with asyncio.TaskGroup() as reads:
            while True:
                board = random.choice(["daily/today", "daily/today", "weekly/today", "all-time"])
                reads.create_task(self._api.ask("GET", f"/leaderboards/{MAIN_GAME}/{board}", token))
                self.reads += 1
                await asyncio.sleep(random.expovariate(READS_PER_SECOND))

    async def _race_bots(self, token: str) -> None:
        await asyncio.sleep(random.uniform(0, 8))
        ask = self._api.ask
        path = f"/rooms/{(await ask('POST', '/rooms', token, game=MAIN_GAME))['code']}"
        for level in get_args(Level):
            await ask("POST", f"{path}/bots", token, level=level)
        async with await self._api.stream(path, token) as room, asyncio.TaskGroup() as races:
            phase = None
            async for frame in room:
                news = json.loads(frame)
                if news["type"] == "go":
                    races.create_task(self._race(news["run"]["id"], token))
                elif news["type"] == "room":
                    before, phase = phase, news["room"]["phase"]
                    if phase == "lobby" != before:
                        await ask("POST", f"{path}/ready", token, ready=True)

    async def _race(self, run_id: str, token: str) -> None:
        self.races += 1
        frames = move_frames(["a1b1"] * _SWAPS_IN_A_RACE + ["resign"])
        await play_out(await self._api.open_run(run_id, token), frames, 0, Tally(), [])
