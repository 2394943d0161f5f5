"""Stores a run's queued moves, and with the last of them its result."""

from collections.abc import Sequence
from functools import partial

from sqlalchemy import Executable, bindparam, insert, update

from mahjong_protocol.runs import TRY, Status
from mahjong_server.infra import metrics
from mahjong_server.infra.pubsub import ROUNDS, PubSub, round_topic
from mahjong_server.infra.storage.move_log import MoveAppend, MoveLog, Write
from mahjong_server.infra.storage.schema import instances, results
from mahjong_server.infra.storage.transaction import RowWrite
from mahjong_server.play.runs.progress_row import progress_writes
from mahjong_server.play.runs.ranking import Ranking
from mahjong_server.play.runs.review import is_too_fast
from mahjong_server.play.runs.session import RunSession

_INSERT_RESULT = insert(results)
_CLOSE = update(instances).where(instances.c.id == bindparam("ended_id")).values(deadline=None)


class RunRecorder:
    def __init__(self, log: MoveLog, pubsub: PubSub, ranking: Ranking, review_rate: float) -> None:
        self._log = log
        self._pubsub = pubsub
        self._ranking = ranking
        self._review_rate = review_rate

    async def save(
        self, session: RunSession, also: Sequence[Executable] = (), token_hash: str | None = None
    ) -> None:
        """Raises `AlreadyWritten` or `DatabaseUnavailable`, and then leaves the session as is."""
        moves = tuple(session.unsaved)
        ending = self._ending(session, moves[-1].at) if session.run.ended else ()
        append = MoveAppend(session.record.id, moves, [*ending, *also], token_hash)
        await self._log.append(append, at_once=bool(ending))
        if ending:
            metrics.RESULTS.labels(
                session.record.game, session.record.mode, session.run.ended
            ).inc()
        if session.record.round_id:
            self._pubsub.announce(round_topic(session.record.round_id))
            if ending:
                self._pubsub.announce(ROUNDS)
        session.mark_saved(len(moves))

    def flush_now(self) -> None:
        self._log.flush_now()

    def _ending(self, session: RunSession, at: int) -> list[Write]:
        record, run = session.record, session.run
        score, status = run.score(at), self._status(session, at)
        result = {
            "run_id": record.id,
            "daily_id": record.daily_id,
            "status": status,
            "ended": run.ended,
            "score": score.points,
            "elapsed_ms": run.elapsed_ms(at),
            "details": score.details,
            "sort_key": score.sort_key,
            "finished_at": at,
        }
        closing = RowWrite(_CLOSE, {"ended_id": record.id})
        writes: list[Write] = [RowWrite(_INSERT_RESULT, result), closing]
        writes += progress_writes(record, run.moves_played, score.sort_key, at)
        if status == "ranked" and record.day and run.ended == "played":
            whose = record.player_id, record.game, record.day
            writes.append(self._ranking.add_to_totals(*whose, score.points, at))
        if record.mode == TRY:
            writes.append(partial(self._ranking.count_try, record.id))
        return writes

    def _status(self, session: RunSession, at: int) -> Status:
        record, run, rate = session.record, session.run, self._review_rate
        is_too_late = run.game.can_pause and at >= (record.reveals_at or 0)
        counts = run.ended == "played" or run.game.ranks_unfinished
        is_ranked = record.ranked and counts and not is_too_late
        sets_a_time = record.mode == TRY and run.ended == "played"
        is_raced = record.round_id is not None and not record.is_bot
        is_reviewed = is_ranked or sets_a_time or is_raced
        if rate and is_reviewed and is_too_fast(run, session.moves, record.created_at, at, rate):
            return "held"
        return "ranked" if is_ranked else "unranked"
