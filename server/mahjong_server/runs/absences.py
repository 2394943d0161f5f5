"""Pausing a run whose socket has gone, at the moment when it was last heard."""

import asyncio
import time
from collections.abc import Mapping
from contextlib import suppress

from mahjong_server.clock import Clock
from mahjong_server.news import News, run_topic
from mahjong_server.runs.record import RunRecord
from mahjong_server.runs.recorder import Recorder
from mahjong_server.runs.session import RunSession
from mahjong_server.runs.store import RunStore
from mahjong_server.runs.stream import RunStream
from mahjong_server.storage.database import AlreadyWritten

_ROLL_CALL_S = 2
_UNHEARD_MS = 20_000
_RUNS_PER_SWEEP = 200


class Absences:
    def __init__(self, store: RunStore, recorder: Recorder, news: News, clock: Clock) -> None:
        self._store = store
        self._recorder = recorder
        self._news = news
        self._clock = clock
        self._roll_call_at = 0.0

    async def pause(self, record: RunRecord, heard_at: int | None) -> None:
        session = RunSession(record)
        if heard_at is not None and session.pause_in_absence(heard_at):
            with suppress(AlreadyWritten):  # A move got in first, so someone is there after all.
                await self._recorder.save(session)
                self._news.announce(run_topic(record.id))

    async def see_off(self, record: RunRecord, heard_at: int | None) -> None:
        await self.pause(record, heard_at)
        await self._store.stop_listening(record)

    async def call_roll(self, streams: Mapping[int, RunStream]) -> None:
        """Store who is here, for whoever finds this process dead. See off those of any that is."""
        if time.monotonic() < self._roll_call_at:
            return
        self._roll_call_at, now = time.monotonic() + _ROLL_CALL_S, self._clock()
        for stream in streams.values():
            stream.hang_up_if_silent()
        if present := [run_id for run_id, stream in streams.items() if stream.can_pause]:
            await self._store.mark_heard(present, now)
        unheard = await self._store.unheard_since(now - _UNHEARD_MS, _RUNS_PER_SWEEP)
        await asyncio.gather(*(self.see_off(record, record.heard_at) for record in unheard))
