"""Ending open runs ahead of their deadlines."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from mahjong_server.clock import Clock
from mahjong_server.news import News
from mahjong_server.runs.recorder import Recorder
from mahjong_server.runs.session import RunSession
from mahjong_server.runs.store import RunStore
from mahjong_server.storage.database import AlreadyWritten, Database
from mahjong_server.storage.move_log import MoveLog


async def end_runs(database: Database, run_ids: Iterable[int], clock: Clock) -> None:
    """They expire through the move log, so each still replays, and its socket hears of it."""
    store, log = RunStore(database), MoveLog(database)
    recorder = Recorder(log, News(), review_rate=0)
    writing = asyncio.create_task(log.write_forever())
    try:
        for run_id in run_ids:
            while (record := await store.by_id(run_id)).deadline is not None:
                now = clock()
                session = RunSession(replace(record, deadline=min(record.deadline, now)))
                session.expire_if_due(now)
                with suppress(AlreadyWritten):  # A move got in first.
                    await recorder.save(session)
    finally:
        writing.cancel()
