"""Dealing each day once, and keeping its seed until it is revealed."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from sqlalchemy import func, insert, select

from mahjong_engine.commitments import commitment_for
from mahjong_engine.game import Setup, SoloGame
from mahjong_engine.registry import SOLO_GAMES
from mahjong_protocol.dailies import TODAY, Daily
from mahjong_protocol.problems import Code
from mahjong_server.infra.clock import Clock, to_datetime
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.storage.database import AlreadyWritten, Database
from mahjong_server.infra.storage.schema import dailies
from mahjong_server.play.dailies.days import ONE_DAY, date_at, end_of, parse_day
from mahjong_server.play.dailies.prepared_deals import PreparedDeals

REVEAL_DELAY_MS = 3_600_000
"""Long enough for a run begun at the last moment to end."""
PAR_RUN_PREFIX = "par-"
_FIRST_REFILL_S = 20  # A server that has just started has better things to do.
_REFILL_S = 600


class DealtDay(NamedTuple):
    id: int
    game: str
    day: date
    number: int
    rules_version: int
    seed: str
    setup: Setup
    commitment: str
    closes_at: int
    reveals_at: int
    line: Sequence[str] | None

    @property
    def par_run_id(self) -> str:
        return f"{PAR_RUN_PREFIX}{self.day}-{self.game}"

    def is_revealed(self, now: int) -> bool:
        return now >= self.reveals_at

    def public(self, now: int) -> Daily:
        return Daily(
            date=self.day,
            number=self.number,
            rules_version=self.rules_version,
            closes_at=to_datetime(self.closes_at),
            reveals_at=to_datetime(self.reveals_at),
            commitment=self.commitment,
            seed=self.seed if self.is_revealed(now) else None,
            par=len(self.line) if self.line else None,
            par_run_id=self.par_run_id if self.line and self.is_revealed(now) else None,
        )


class DailyService:
    def __init__(
        self, database: Database, prepared: PreparedDeals, clock: Clock, zone: ZoneInfo
    ) -> None:
        self._prepared_deals = prepared
        self._database = database
        self._clock = clock
        self._zone = zone
        self._todays: dict[str, DealtDay] = {}
        self._dealing: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def today(self, game: SoloGame[Any]) -> DealtDay:
        """The day that is open for ranked runs, dealt now if it has to be."""
        now = self._clock()
        day = date_at(now, self._zone)
        if known := self._known(game, day, now):
            return known
        async with self._dealing[game.name]:  # A crowd at midnight shares one search.
            if known := self._known(game, day, now):
                return known
            # After a move to a zone further west, the date may be closed or before the first.
            first_day = await self._first_day(game) or day
            day = max(day, first_day)
            while (dealt := await self._dealt(game, day, first_day)).closes_at <= now:
                day += ONE_DAY
            self._todays[game.name] = dealt
        return dealt

    async def day(self, game: SoloGame[Any], named: str) -> DealtDay:
        """`today`, or an earlier day by its ISO date."""
        today = await self.today(game)
        day = today.day if named == TODAY else parse_day(named)
        if day == today.day:
            return today
        if day < today.day and (dealt := await self._stored(game, day)):
            return dealt
        raise Problem(Code.NO_SUCH_DAY, f"This server has dealt no daily for {day}.")

    async def days(
        self, game: SoloGame[Any], limit: int, before: date | None = None
    ) -> list[DealtDay]:
        """Dealt days, the newest first."""
        tomorrow = (await self.today(game)).day + ONE_DAY
        query = select(dailies).where(
            dailies.c.game == game.name, dailies.c.day < min(before or tomorrow, tomorrow)
        )
        async with self._database.read() as connection:
            rows = await connection.execute(query.order_by(dailies.c.day.desc()).limit(limit))
        return [DealtDay(*row) for row in rows]

    async def deal_today(self) -> None:
        """So that a day on which nobody came can still be practised."""
        for game in SOLO_GAMES.values():  # In turn, so that the main game waits for no other.
            await self.today(game)

    async def prepare_forever(self) -> None:
        await asyncio.sleep(_FIRST_REFILL_S)
        while True:
            for game in SOLO_GAMES.values():
                await self._prepared_deals.refill(game, (await self.today(game)).day)
            await asyncio.sleep(_REFILL_S)

    def _known(self, game: SoloGame[Any], day: date, now: int) -> DealtDay | None:
        known = self._todays.get(game.name)
        return known if known and known.day >= day and now < known.closes_at else None

    async def _first_day(self, game: SoloGame[Any]) -> date | None:
        query = select(func.min(dailies.c.day)).where(dailies.c.game == game.name)
        async with self._database.read() as connection:
            first_day: date | None = await connection.scalar(query)
        return first_day

    async def _stored(self, game: SoloGame[Any], day: date) -> DealtDay | None:
        query = select(dailies).where(dailies.c.game == game.name, dailies.c.day == day)
        async with self._database.read() as connection:
            row = (await connection.execute(query)).first()
        return DealtDay(*row) if row else None

    async def _dealt(self, game: SoloGame[Any], day: date, first_day: date) -> DealtDay:
        while not (dealt := await self._stored(game, day)):
            seed, setup, line = await self._prepared_deals.deal_for(game, day)
            closes_at = end_of(day, self._zone)
            deal = insert(dailies).values(
                game=game.name,
                day=day,
                number=(day - first_day).days + 1,
                rules_version=game.rules_version,
                seed=seed,
                setup=setup,
                line=line,
                commitment=commitment_for(game, seed, setup),
                closes_at=closes_at,
                reveals_at=closes_at + REVEAL_DELAY_MS,
            )
            with suppress(AlreadyWritten):  # Someone else dealt first, and their deal stands.
                async with self._database.write() as connection:
                    await connection.execute(deal)
        return dealt
