"""Decides what a “Beat my time” link shows to whom, and keeps its recent pictures."""

from functools import partial
from typing import NamedTuple

from mahjong_art.challenge_words import CLOSED_TERMS, OPEN_TERMS, SECRET_TERMS, challenge_label
from mahjong_art.preview_contents import Preview, pace_bars
from mahjong_art.previews import preview_png
from mahjong_art.result_words import standing_text
from mahjong_art.scorecards import SCORECARDS
from mahjong_protocol.challenges import Challenge
from mahjong_protocol.problems import Code
from mahjong_protocol.runs import Result, remark_on
from mahjong_server.infra import limits
from mahjong_server.infra.clock import Clock
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.recently_used import RecentlyUsed
from mahjong_server.infra.shares import charge, long_wait
from mahjong_server.infra.workers.worker import Worker
from mahjong_server.play.dailies.service import DailyService, DealtDay
from mahjong_server.play.runs.queries import RunQueries
from mahjong_server.play.runs.record import RunRecord
from mahjong_server.play.runs.service import RunService
from mahjong_server.players.service import Player
from mahjong_server.results.ghosts.service import GhostService
from mahjong_server.results.leaderboards.service import LeaderboardParameters, LeaderboardService
from mahjong_server.results.leaderboards.sources import daily_source

_PICTURES_KEPT = 100


class _Shown(NamedTuple):
    record: RunRecord
    preview: Preview
    dealt: DealtDay | None
    is_secret: bool


class ChallengeService:
    def __init__(
        self,
        run_service: RunService,
        run_queries: RunQueries,
        daily_service: DailyService,
        boards: LeaderboardService,
        ghosts: GhostService,
        worker: Worker,
        clock: Clock,
    ) -> None:
        self._run_service = run_service
        self._run_queries = run_queries
        self._daily_service = daily_service
        self._boards = boards
        self._ghosts = ghosts
        self._worker = worker
        self._clock = clock
        self._pictures = RecentlyUsed[tuple[str, Preview], bytes](_PICTURES_KEPT)

    async def of(self, run_id: str, viewer: Player | None) -> Challenge:
        record, preview, dealt, is_secret = await self._find(run_id, viewer)
        terms = OPEN_TERMS
        if is_secret and dealt:
            terms = SECRET_TERMS if self._clock() < dealt.closes_at else CLOSED_TERMS
        return Challenge(
            run_id=record.public_id,
            player=record.player_name,
            game=record.game,
            heading=challenge_label(record.game, f"{record.player_name}’s"),
            occasion=preview.occasion,
            figure=(preview.label, preview.figure),
            standing=preview.standing,
            terms=terms,
            ghost=None if is_secret else await self._ghosts.of(record),
        )

    async def picture(self, run_id: str, viewer: Player | None) -> bytes:
        """A PNG. Its words are its key, so a new rank or name is never shown stale."""
        record, preview, *_ = await self._find(run_id, viewer)
        key = record.public_id, preview
        return await self._pictures.get(key, partial(self._draw, record, preview))

    async def _draw(self, record: RunRecord, preview: Preview) -> bytes:
        charge(limits.REQUESTS_PER_PICTURE)
        ghost = await self._ghosts.of(record)
        bars = pace_bars(ghost.pace, ghost.elapsed_ms)
        async with long_wait():
            return await self._worker.run(preview_png, preview, bars)

    async def _find(self, run_id: str, viewer: Player | None) -> _Shown:
        """A ranked result is on the public board, even while its run is hidden."""
        try:
            record, is_secret = await self._run_service.show(run_id, viewer), False
        except Problem as problem:
            if problem.code is not Code.RUN_HIDDEN:
                raise
            record, is_secret = await self._run_queries.to_show(run_id), True
            if record.result is None or record.result.status != "ranked":
                raise
        if record.result is None:
            raise Problem(Code.RUN_OPEN, "That run is still being played.")
        day = record.day
        dealt = await self._daily_service.day(record.rules, day.isoformat()) if day else None
        return _Shown(record, await self._preview(record, record.result, dealt), dealt, is_secret)

    async def _preview(self, record: RunRecord, result: Result, dealt: DealtDay | None) -> Preview:
        scorecard = SCORECARDS[record.game]
        occasion, standing = scorecard.title, remark_on(result.ended, result.status)
        if dealt:
            occasion += f" · Daily #{dealt.number}"
        if dealt and result.rank and not standing:
            board = await self._boards.page(daily_source(dealt.id), LeaderboardParameters(limit=1))
            standing = standing_text(result, board.total)
        return Preview(
            occasion=occasion,
            name=record.player_name,
            label=scorecard.ranked_by,
            figure=scorecard.ranking_figure(result.score, result.elapsed_ms, result.details),
            standing=standing or ("Bot" if record.is_bot else None),
            remaining_heading=scorecard.remaining_heading,
        )
