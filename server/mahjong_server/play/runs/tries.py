"""Starts tries. A player has one open at most in a game, so tries end in the order they began."""

from contextlib import suppress
from datetime import date
from functools import partial
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import Connection, bindparam, insert, select

from mahjong_engine.game import SoloGame
from mahjong_engine.timed import RESIGN
from mahjong_protocol.problems import Code
from mahjong_protocol.runs import TRY
from mahjong_server.infra.clock import Clock
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.pubsub import PubSub, run_topic
from mahjong_server.infra.storage.database import AlreadyWritten, Database
from mahjong_server.infra.storage.schema import instances, tries
from mahjong_server.play.dailies.days import date_at
from mahjong_server.play.games import draw_deal
from mahjong_server.play.runs.queries import NewRun, RunQueries, create_run
from mahjong_server.play.runs.record import RunRecord
from mahjong_server.play.runs.recorder import RunRecorder
from mahjong_server.play.runs.service import RunService
from mahjong_server.play.runs.session import RunSession
from mahjong_server.players.service import Player

_MOST_CONFLICTS = 8
_LATEST = (
    select(tries.c.number, tries.c.run_id, instances.c.deadline)
    .join(instances, instances.c.id == tries.c.run_id)
    .where(tries.c.player_id == bindparam("player_id"), tries.c.game == bindparam("game"))
    .order_by(tries.c.number.desc())
    .limit(1)
)


class TryService:
    def __init__(
        self,
        database: Database,
        run_service: RunService,
        run_queries: RunQueries,
        recorder: RunRecorder,
        pubsub: PubSub,
        clock: Clock,
        zone: ZoneInfo,
    ) -> None:
        self._database = database
        self._run_service = run_service
        self._run_queries = run_queries
        self._recorder = recorder
        self._pubsub = pubsub
        self._clock = clock
        self._zone = zone

    async def start(self, player: Player, game: SoloGame[Any]) -> RunRecord:
        """The player's next try, on a fresh deck. One that is still open is resigned first."""
        if player.is_bot:
            raise Problem(Code.BOTS_UNRANKED, "A bot sets no records. It may practise instead.")
        for _ in range(_MOST_CONFLICTS):
            async with self._database.read() as connection:
                whose = {"player_id": player.id, "game": game.name}
                latest = (await connection.execute(_LATEST, whose)).first()
            with suppress(AlreadyWritten):  # A move got in first, or another device's new try.
                if latest and latest.deadline is not None:
                    await self._resign(latest.run_id)
                return await self._create(player, game, latest.number + 1 if latest else 1)
        raise Problem(Code.TOO_MANY, "Your last try is being played somewhere else. Ask again.")

    async def _resign(self, run_id: int) -> None:
        session = RunSession(await self._run_queries.by_id(run_id))
        if not session.run.ended:
            session.receive(len(session.moves) + 1, RESIGN, self._clock())
            await self._recorder.save(session)
            self._pubsub.announce(run_topic(run_id))

    async def _create(self, player: Player, game: SoloGame[Any], number: int) -> RunRecord:
        (seed, setup), now = draw_deal(game), self._clock()
        new = NewRun(
            *(player.id, game.name, game.rules_version, setup, TRY, now, now + game.open_limit_ms),
            seed=seed,
            clock_starts_by=now + game.looking_limit_ms,
        )
        storing = partial(_create_try, new, number, date_at(now, self._zone))
        return await self._run_service.start_timed(storing)


def _create_try(new: NewRun, number: int, day: date, connection: Connection) -> RunRecord:
    record = create_run(new, (), connection)
    key = {"player_id": new.player_id, "game": new.game, "number": number}
    connection.execute(insert(tries), key | {"run_id": record.id, "day": day})
    return record
