"""Starts runs, and decides who may look at one."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from sqlalchemy import Connection

from mahjong_engine import UnplayableSeed
from mahjong_engine.game import Setup, SoloGame
from mahjong_engine.timed import PAUSE, RESUME, SOLO_SEAT
from mahjong_protocol.problems import Code
from mahjong_protocol.runs import Run
from mahjong_server.infra import limits
from mahjong_server.infra.clock import Clock
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.shares import charge
from mahjong_server.infra.storage.database import AlreadyWritten, DatabaseUnavailable
from mahjong_server.infra.storage.move_log import LoggedMove, MoveLog
from mahjong_server.infra.turns import let_others_run
from mahjong_server.play.dailies.service import PAR_RUN_PREFIX, DailyService, DealtDay
from mahjong_server.play.dailies.spent_tries import SpentTries
from mahjong_server.play.games import check_own_deal, draw_deal, solo_game
from mahjong_server.play.runs.long_moves import TOO_MANY_LONG_MOVES, LongMoves
from mahjong_server.play.runs.par import par_run
from mahjong_server.play.runs.queries import NewRun, RunQueries, create_run, restart_clock
from mahjong_server.play.runs.record import RunRecord
from mahjong_server.players.service import Player

_PROMPT_START_MS = 250
_MOST_RESTARTS = 2
_PAR_RUN_ID = re.compile(rf"{PAR_RUN_PREFIX}(?P<day>\d{{4}}-\d\d-\d\d)-(?P<game>.+)")


class RunService:
    def __init__(
        self,
        run_queries: RunQueries,
        move_log: MoveLog,
        daily_service: DailyService,
        spent_tries: SpentTries,
        clock: Clock,
    ) -> None:
        self._run_queries = run_queries
        self._daily_service = daily_service
        self._spent_tries = spent_tries
        self._move_log = move_log
        self._clock = clock

    async def start_practice(
        self, player: Player, game: SoloGame[Any], seed: str | None
    ) -> RunRecord:
        try:
            seed, setup = (seed, game.deal(seed)) if seed else draw_deal(game)
        except UnplayableSeed as error:
            raise Problem(Code.UNPLAYABLE_SEED, str(error)) from None
        return await self._start_unranked(self._new(player, game, setup)._replace(seed=seed))

    async def start_own_deal(self, player: Player, game: SoloGame[Any], setup: Setup) -> RunRecord:
        check_own_deal(game, setup)
        return await self._start_unranked(self._new(player, game, setup))

    async def retry(self, player: Player, public_id: str, move: int) -> RunRecord:
        """A new, unranked run that stands where a finished one did, with the clock as it was."""
        old = await self.show(public_id, player)
        if old.result is None:
            raise Problem(Code.RUN_OPEN, "That run is still being played.")
        if move > len(old.log):
            raise Problem(Code.INVALID_REQUEST, f"That run ended at move {len(old.log)}.")
        await let_others_run()
        kept = [timed for timed in old.timed_moves()[: move - 1] if timed[0] not in (PAUSE, RESUME)]
        if LongMoves(text for text, _ in kept).is_past_limit:
            raise Problem(Code.TOO_MANY, f"{TOO_MANY_LONG_MOVES} Retry from an earlier move.")
        charge(len(kept) / limits.MOVES_COPIED_PER_REQUEST)
        await let_others_run()
        new = self._new(player, old.rules, old.setup)._replace(seed=old.seed, retry_of=public_id)
        # A daily stays a daily, so that its deal stays secret.
        new = new._replace(mode="daily", daily_id=old.daily_id) if old.daily_id else new
        started_at = new.created_at - (kept[-1][1] if kept else 0)
        log = [
            LoggedMove(seq, SOLO_SEAT, text, started_at + ms)
            for seq, (text, ms) in enumerate(kept, 1)
        ]
        starts_by = started_at if kept or old.rules.can_pause else None
        return await self._start_unranked(new._replace(clock_starts_by=starts_by), log)

    async def start_daily(
        self, player: Player, game: SoloGame[Any], day: str
    ) -> tuple[RunRecord, bool]:
        """The run, and whether it is new. An open ranked attempt is handed back, not replaced."""
        # Read before the day is, so that today cannot have closed by this instant.
        asked_at = self._clock()
        dealt = await self._daily_service.day(game, day)
        if player.is_bot and not dealt.is_revealed(asked_at):
            raise Problem(Code.BOTS_UNRANKED, "A bot may play a daily only once it is revealed.")
        attempt = await self._run_queries.ranked_attempt(player.id, dealt.id)
        if attempt is None and asked_at < dealt.closes_at:
            if await self._spent_tries.has(dealt.id, player.name):
                return await self._start_unranked(self._daily(player, game, dealt)), True
            with suppress(AlreadyWritten):  # A double click, or a second machine.
                return await self._create(self._ranked(player, game, dealt)), True
            attempt = await self._run_queries.ranked_attempt(player.id, dealt.id)
        if attempt and attempt.result is None:
            return attempt, False
        if attempt is None and not dealt.is_revealed(asked_at):
            raise Problem(
                Code.DAY_NOT_REVEALED,
                "That day has closed, but others may still be racing. It opens for practice "
                "an hour after midnight.",
            )
        return await self._start_unranked(self._daily(player, game, dealt)), True

    async def start_timed(self, create: Callable[[Connection], RunRecord]) -> RunRecord:
        """Stores a run whose clock starts by itself, with whatever else `create` writes."""
        return await self._without_wait(await self._move_log.share_commit(create))

    async def show(self, public_id: str, viewer: Player | None) -> RunRecord:
        if named := _PAR_RUN_ID.fullmatch(public_id):
            return await self._par(solo_game(named["game"]), named["day"])
        record = await self._run_queries.to_show(public_id)
        if not await self.may_see(viewer, record):
            raise Problem(Code.RUN_HIDDEN, await self._why_hidden(viewer, record))
        return record

    def on_the_wire(self, record: RunRecord) -> Run:
        reveals_at = record.reveals_at
        return record.on_the_wire(reveals_at is not None and self._clock() >= reveals_at)

    async def is_playing(self, player: Player | None, daily_id: int) -> bool:
        """Whether their ranked run of that daily has begun and not ended."""
        attempt = await self._run_queries.ranked_attempt(player.id, daily_id) if player else None
        return attempt is not None and attempt.result is None

    async def _why_hidden(self, viewer: Player | None, record: RunRecord) -> str:
        dealt = await self._daily_service.day(record.rules, str(record.day))
        if self._clock() < dealt.closes_at or await self.is_playing(viewer, dealt.id):
            return "Finish your own ranked run first, or wait for the day's end."
        return "That day has closed, but others may still be racing. Its runs open within the hour."

    async def may_see(self, viewer: Player | None, record: RunRecord) -> bool:
        if record.daily_id is None or record.reveals_at is None:
            return True
        if self._clock() >= record.reveals_at:
            return True
        if viewer is None:
            return False
        if viewer.id == record.player_id:
            return True
        attempt = await self._run_queries.ranked_attempt(viewer.id, record.daily_id)
        return attempt is not None and attempt.result is not None

    async def _par(self, game: SoloGame[Any], day: str) -> RunRecord:
        dealt = await self._daily_service.day(game, day)
        if not dealt.is_revealed(self._clock()):
            raise Problem(Code.DAY_NOT_REVEALED, "The solver's line is secret until the day's end.")
        if not dealt.line:
            raise Problem(Code.NO_SUCH_RUN, "That day was dealt without a par.")
        return par_run(dealt)

    async def _start_unranked(self, new: NewRun, log: Sequence[LoggedMove] = ()) -> RunRecord:
        if await self._run_queries.count_open(new.player_id) >= limits.OPEN_RUNS_PER_PLAYER:
            detail = (
                f"You have {limits.OPEN_RUNS_PER_PLAYER} runs open. Finish or resign one first."
            )
            raise Problem(Code.TOO_MANY, detail)
        return await self._create(new, log)

    async def _create(self, new: NewRun, log: Sequence[LoggedMove] = ()) -> RunRecord:
        record = await self._move_log.share_commit(partial(create_run, new, log))
        return record if log or new.clock_starts_by is None else await self._without_wait(record)

    async def _without_wait(self, record: RunRecord) -> RunRecord:
        """The player has not seen the deal yet, so a wait for the disk is not on their clock."""
        since = record.created_at
        with suppress(DatabaseUnavailable):  # The run exists, and is better handed over late.
            for _ in range(_MOST_RESTARTS):
                if self._clock() - since <= _PROMPT_START_MS:
                    break
                restarting = partial(restart_clock, record, since, self._clock)
                since += await self._move_log.share_commit(restarting)
                record = await self._run_queries.by_id(record.id)
        return record

    def _new(self, player: Player, game: SoloGame[Any], setup: Setup) -> NewRun:
        now = self._clock()
        deadline = now + game.open_limit_ms
        new = NewRun(player.id, game.name, game.rules_version, setup, "practice", now, deadline)
        # A clock that can be paused runs whenever the deal is in view.
        return new._replace(clock_starts_by=now, heard_at=now) if game.can_pause else new

    def _daily(self, player: Player, game: SoloGame[Any], dealt: DealtDay) -> NewRun:
        new = self._new(player, game, dealt.setup)
        return new._replace(mode="daily", daily_id=dealt.id, rules_version=dealt.rules_version)

    def _ranked(self, player: Player, game: SoloGame[Any], dealt: DealtDay) -> NewRun:
        new = self._daily(player, game, dealt)
        return new._replace(
            ranked=True,
            clock_starts_by=new.created_at + game.looking_limit_ms,
            # A paused run outlives its day, and can then be finished unranked.
            deadline=new.deadline if game.can_pause else min(new.deadline, dealt.reveals_at),
        )
