"""Ending open runs ahead of their deadlines."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from mahjong_server.infra.clock import Clock
from mahjong_server.infra.pubsub import PubSub
from mahjong_server.infra.storage.database import AlreadyWritten, Database
from mahjong_server.infra.storage.move_log import MoveLog
from mahjong_server.play.runs.queries import RunQueries
from mahjong_server.play.runs.recorder import RunRecorder
from mahjong_server.play.runs.session import RunSession
from mahjong_server.results.leaderboards.daily_ranking import DailyRanking


async def end_runs(database: Database, run_ids: Iterable[int], clock: Clock) -> None:
    """They expire through the move log, so each still replays, and its socket hears of it."""
    run_queries, log = RunQueries(database, DailyRanking()), MoveLog(database)
    recorder = RunRecorder(log, PubSub(), DailyRanking(), review_rate=0)
    writing = asyncio.create_task(log.write_forever())
    try:
        for run_id in run_ids:
            while (record := await run_queries.by_id(run_id)).deadline is not None:
                now = clock()
                session = RunSession(replace(record, deadline=min(record.deadline, now)))
                session.expire_if_due(now)
                with suppress(AlreadyWritten):  # A move got in first.
                    await recorder.save(session)
    finally:
        writing.cancel()
