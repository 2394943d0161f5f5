"""Clearable deals for live races, found in a worker process while the countdown runs."""

import asyncio
from typing import Any

from mahjong_engine.game import Certified, RaceGame
from mahjong_server.infra import background
from mahjong_server.infra.pubsub import ROUNDS, PubSub
from mahjong_server.infra.workers.worker import Worker
from mahjong_server.play import games


class RaceDeals:
    def __init__(self, game: RaceGame[Any], worker: Worker, pubsub: PubSub) -> None:
        self._game = game
        self._worker = worker
        self._pubsub = pubsub
        self._ready: list[Certified] = []
        self._wanted = 0
        self._finding: asyncio.Task[None] | None = None

    def want(self, count: int) -> None:
        self._wanted = count
        if len(self._ready) < count and (self._finding is None or self._finding.done()):
            self._finding = asyncio.create_task(background.do_once([self._find]))

    def take(self) -> Certified | None:
        return self._ready.pop(0) if self._ready else None

    async def _find(self) -> None:
        while len(self._ready) < self._wanted:
            self._ready.append(await games.draw_certified(self._worker, self._game.certify_race))
            self._pubsub.deliver(ROUNDS)
