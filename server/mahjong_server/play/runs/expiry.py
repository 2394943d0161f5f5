"""Ending runs whose deadline has passed. Every process does this; the log's key picks one."""

import asyncio
from contextlib import suppress

from mahjong_server.infra.clock import Clock
from mahjong_server.infra.outages import KnownOutages
from mahjong_server.infra.pubsub import PubSub, run_topic
from mahjong_server.infra.storage.database import AlreadyWritten
from mahjong_server.play.runs.queries import RunQueries
from mahjong_server.play.runs.record import RunRecord
from mahjong_server.play.runs.recorder import RunRecorder
from mahjong_server.play.runs.session import RunSession

_RUNS_PER_SWEEP = 200


class RunExpiry:
    def __init__(
        self,
        run_queries: RunQueries,
        recorder: RunRecorder,
        pubsub: PubSub,
        outages: KnownOutages,
        clock: Clock,
    ) -> None:
        self._run_queries = run_queries
        self._recorder = recorder
        self._pubsub = pubsub
        self._outages = outages
        self._clock = clock

    async def sweep(self) -> None:
        now = self._clock()
        overdue = await self._run_queries.overdue(
            self._outages().latest_passed(now), _RUNS_PER_SWEEP
        )
        await asyncio.gather(*(self._expire(record, now) for record in overdue))

    async def _expire(self, record: RunRecord, now: int) -> None:
        session = RunSession(record, self._outages)
        session.expire_if_due(now)
        if not session.unsaved:
            return  # An outage began during the sweep.
        with suppress(AlreadyWritten):  # A move got in first. The next sweep looks again.
            await self._recorder.save(session)
            self._pubsub.announce(run_topic(record.id))
