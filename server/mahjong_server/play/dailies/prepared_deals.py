"""Certified deals for days to come, found in a worker process before anyone needs them."""

import asyncio
from contextlib import suppress
from datetime import date
from typing import Any

from sqlalchemy import delete, insert, select

from mahjong_engine.game import Certified, SoloGame
from mahjong_server.infra.storage.database import AlreadyWritten, Database
from mahjong_server.infra.storage.schema import prepared_deals
from mahjong_server.infra.workers.service import Workers
from mahjong_server.play import games
from mahjong_server.play.dailies.days import ONE_DAY, engine_day

_DAYS_AHEAD = 3


class PreparedDeals:
    def __init__(self, database: Database, workers: Workers) -> None:
        self._database = database
        self._workers = workers
        self._hurrying = asyncio.Lock()

    async def deal_for(self, game: SoloGame[Any], day: date) -> Certified:
        """The prepared deal. A new server, or one that was off for days, finds one in a hurry."""
        if prepared := await self._prepared(game, day):
            return prepared
        async with self._hurrying:  # One at a time, so that the first game is ready the sooner.
            worker = self._workers.dealing
            return await games.draw_certified(worker, game.certify, engine_day(day), True)

    async def refill(self, game: SoloGame[Any], today: date) -> None:
        for day in (today + ahead * ONE_DAY for ahead in range(1, _DAYS_AHEAD + 1)):
            if not await self._prepared(game, day):
                await self._prepare(game, day, today)

    async def _prepare(self, game: SoloGame[Any], day: date, today: date) -> None:
        worker = self._workers.dealing_ahead
        deal = await games.draw_certified(worker, game.certify, engine_day(day), False)
        used = delete(prepared_deals).filter_by(game=game.name).where(prepared_deals.c.day <= today)
        with suppress(AlreadyWritten):  # Another process was quicker.
            async with self._database.write() as connection:
                await connection.execute(used)
                await connection.execute(insert(prepared_deals), _key(game, day) | deal._asdict())

    async def _prepared(self, game: SoloGame[Any], day: date) -> Certified | None:
        query = select(*prepared_deals.c[Certified._fields]).filter_by(**_key(game, day))
        async with self._database.read() as connection:
            row = (await connection.execute(query)).first()
        return Certified(*row) if row else None


def _key(game: SoloGame[Any], day: date) -> dict[str, object]:
    return {"game": game.name, "rules_version": game.rules_version, "day": day}
