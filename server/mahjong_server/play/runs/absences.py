"""Pausing a run whose socket has gone, at the moment when it was last heard."""

import asyncio
import time
from collections.abc import Mapping
from contextlib import suppress

from mahjong_server.infra.clock import Clock
from mahjong_server.infra.outages import KnownOutages
from mahjong_server.infra.pubsub import PubSub, run_topic
from mahjong_server.infra.storage.database import AlreadyWritten
from mahjong_server.play.runs.queries import RunQueries
from mahjong_server.play.runs.record import RunRecord
from mahjong_server.play.runs.recorder import RunRecorder
from mahjong_server.play.runs.session import RunSession
from mahjong_server.play.runs.stream import RunStream

_PRESENCE_EVERY_S = 2
_UNHEARD_MS = 20_000
_PROMPT_OPENING_MS = 3_000
_RUNS_PER_SWEEP = 200


class AbsencePauser:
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
        self._next_record_at = 0.0

    async def pause(self, record: RunRecord, heard_at: int | None) -> None:
        session = RunSession(record)
        if heard_at is not None and session.pause_in_absence(heard_at):
            with suppress(AlreadyWritten):  # A move got in first, so someone is there after all.
                await self._recorder.save(session)
                self._pubsub.announce(run_topic(record.id))

    def was_kept_from_opening(self, record: RunRecord) -> bool:
        """Whether an outage came between a run's start and the socket that is now its first."""
        outages, now = self._outages(), self._clock()
        if (lately := now - _PROMPT_OPENING_MS) <= record.created_at:
            return False
        return bool(outages.during(record.created_at, now)) or not outages.is_settled(lately)

    async def mark_gone(self, record: RunRecord, heard_at: int | None) -> None:
        await self.pause(record, heard_at)
        await self._run_queries.stop_listening(record)

    async def record_presence(self, streams: Mapping[int, RunStream]) -> None:
        """Store which runs are connected here, and pause those that no process has lately."""
        if time.monotonic() < self._next_record_at:
            return
        self._next_record_at, now = time.monotonic() + _PRESENCE_EVERY_S, self._clock()
        for stream in streams.values():
            stream.hang_up_if_silent()
        if present := [run_id for run_id, stream in streams.items() if stream.can_pause]:
            await self._run_queries.mark_heard(present, now)
        since = self._outages().ago(_UNHEARD_MS, now)
        unheard = await self._run_queries.unheard_since(since, _RUNS_PER_SWEEP)
        await asyncio.gather(*(self.mark_gone(record, record.heard_at) for record in unheard))
