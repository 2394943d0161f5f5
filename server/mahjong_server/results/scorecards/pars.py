"""Par for a deal that is no daily's, which the solver finds only when it is asked for."""

import json
from functools import partial
from typing import Any

from mahjong_engine.game import Setup, SoloGame
from mahjong_server.infra.recently_used import RecentlyUsed
from mahjong_server.infra.shares import long_wait
from mahjong_server.infra.workers.worker import Worker

_PARS_KEPT = 500


class SolvedPars:
    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._pars = RecentlyUsed[tuple[str, int, str], int | None](_PARS_KEPT)

    async def of(self, game: SoloGame[Any], setup: Setup) -> int | None:
        """`None` if the solver finds no clear."""
        deal = game.name, game.rules_version, json.dumps(setup)
        return await self._pars.get(deal, partial(self._solve, game, setup))

    async def _solve(self, game: SoloGame[Any], setup: Setup) -> int | None:
        async with long_wait():
            line = await self._worker.run(game.clearing_line, setup)
        return len(line) if line else None
