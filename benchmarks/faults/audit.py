"""Checking the database against what the players were told."""

from collections import Counter
from collections.abc import Iterator, Sequence

from sqlalchemy import select

from benchmarks.faults.players import Game
from mahjong_server.infra.storage.database import Database
from mahjong_server.infra.storage.schema import results, runs
from mahjong_server.play.runs.queries import RunQueries
from mahjong_server.play.runs.record import RunRecord
from mahjong_server.results.leaderboards.daily_ranking import DailyRanking

SLACK_MS = 2_500
"""What a busy machine may add to any time. The longer faults last well beyond it."""


def was_stamped_on_arrival(at: int, sent_at: Sequence[int]) -> bool:
    return any(0 <= at - sent <= SLACK_MS for sent in sent_at)


async def audit(url: str, games: Sequence[Game]) -> list[str]:
    database = Database(url)
    async with database.read() as connection:
        run_ids = list(await connection.scalars(select(runs.c.id)))
        result_counts = Counter(await connection.scalars(select(results.c.run_id)))
    told, findings = {game.run_id: game for game in games}, list[str]()
    for start in range(0, len(run_ids), 200):
        for record in await RunQueries(database, DailyRanking()).by_ids(
            run_ids[start : start + 200]
        ):
            faults = _faults_in(record, result_counts[record.id], told.pop(record.public_id, None))
            findings += [f"Run {record.public_id} {fault}." for fault in faults]
    await database.close()
    return findings + [f"Run {run_id} is gone." for run_id in told]


def _faults_in(record: RunRecord, result_count: int, game: Game | None) -> Iterator[str]:
    replayed, stored = record.replayed(), [logged.move for logged in record.log]
    if result_count != bool(replayed.ended):
        yield f"has {result_count} results"
    if result := record.result:
        score = replayed.score(0)
        derived = replayed.ended, score.points, replayed.elapsed_ms(0), score.details
        if (result.ended, result.score, result.elapsed_ms, result.details) != derived:
            yield "does not replay to its result"
    if game is None:
        return  # It was created, but the answer was lost.
    if stored[: game.acknowledged] != list(game.moves[: game.acknowledged]):
        yield "lacks an acknowledged move"
    if game.result is None or result is None or game.result["score"] != result.score:
        yield "does not have the result that its player was told"
    if not all(was_stamped_on_arrival(at, game.sent_at.get(seq, [])) for seq, *_, at in record.log):
        yield "has a move that was not stamped when it arrived"
    if record.ranked and record.clock_starts_by:
        looking_ms = record.clock_starts_by - game.dealt_at
        if looking_ms < record.rules.looking_limit_ms - SLACK_MS:
            yield f"left only {looking_ms} ms for looking"
