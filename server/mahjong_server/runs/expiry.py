"""Ending runs whose deadline has passed. Every process does this; the log's key picks one."""

import asyncio
from contextlib import suppress

from mahjong_server.clock import Clock
from mahjong_server.news import News, run_topic
from mahjong_server.runs.record import RunRecord
from mahjong_server.runs.recorder import Recorder
from mahjong_server.runs.session import RunSession
from mahjong_server.runs.store import RunStore
from mahjong_server.storage.database import AlreadyWritten

_RUNS_PER_SWEEP = 200


class Expiry:
    def __init__(self, store: RunStore, recorder: Recorder, news: News, clock: Clock) -> None:
        self._store = store
        self._recorder = recorder
        self._news = news
        self._clock = clock

    async def sweep(self) -> None:
        now = self._clock()
        overdue = await self._store.overdue(now, _RUNS_PER_SWEEP)
        await asyncio.gather(*(self._expire(record, now) for record in overdue))

    async def _expire(self, record: RunRecord, now: int) -> None:
        session = RunSession(record)
        session.expire_if_due(now)
        with suppress(AlreadyWritten):  # A move got in first. The next sweep looks again.
            await self._recorder.save(session)
            self._news.announce(run_topic(record.id))
