"""Who may start which run, and who may look at one."""

from contextlib import suppress
from typing import Any

from mahjong_engine import UnplayableSeed
from mahjong_engine.game import SoloGame
from mahjong_protocol.problems import Code
from mahjong_server import limits
from mahjong_server.clock import Clock
from mahjong_server.dailies.dealer import Dealer, DealtDay
from mahjong_server.games import draw_deal
from mahjong_server.players.accounts import Player
from mahjong_server.problems import Problem
from mahjong_server.runs.record import RunRecord
from mahjong_server.runs.store import NewRun, RunStore
from mahjong_server.storage.database import AlreadyWritten

_PRACTICE_SEED_DIGITS = 8  # Short enough to read out to a friend.


class RunDesk:
    def __init__(self, store: RunStore, dealer: Dealer, clock: Clock) -> None:
        self._store = store
        self._dealer = dealer
        self._clock = clock

    async def start_practice(
        self, player: Player, game: SoloGame[Any], seed: str | None
    ) -> RunRecord:
        try:
            seed, setup = (
                (seed, game.deal(seed)) if seed else draw_deal(game, _PRACTICE_SEED_DIGITS)
            )
        except UnplayableSeed as error:
            raise Problem(Code.UNPLAYABLE_SEED, str(error)) from None
        now = self._clock()
        deadline = now + game.open_limit_ms
        return await self._start_unranked(
            NewRun(
                player.id,
                game.name,
                game.rules_version,
                setup,
                "practice",
                now,
                deadline,
                seed=seed,
            )
        )

    async def start_daily(
        self, player: Player, game: SoloGame[Any], day: str
    ) -> tuple[RunRecord, bool]:
        """The run, and whether it is new. An open ranked attempt is handed back, not replaced."""
        # Read before the day is, so that today cannot have closed by this instant.
        asked_at = self._clock()
        dealt = await self._dealer.day(game, day)
        attempt = await self._store.ranked_attempt(player.id, dealt.id)
        if attempt is None and asked_at < dealt.closes_at:
            with suppress(AlreadyWritten):  # A double click, or a second machine.
                return await self._store.create(self._ranked(player, game, dealt)), True
            attempt = await self._store.ranked_attempt(player.id, dealt.id)
        if attempt and attempt.result is None:
            return attempt, False
        if attempt is None and not dealt.is_revealed(asked_at):
            raise Problem(
                Code.DAY_NOT_REVEALED,
                "That day has closed, but others may still be racing. It opens for practice "
                "an hour after midnight.",
            )
        return await self._start_unranked(_daily_run(player, game, dealt, self._clock())), True

    async def show(self, public_id: str, viewer: Player | None) -> RunRecord:
        record = await self._store.by_public_id(public_id)
        if not await self.may_see(viewer, record):
            raise Problem(
                Code.RUN_HIDDEN, "Finish your own ranked run first, or wait for the day's end."
            )
        return record

    async def may_see(self, viewer: Player | None, record: RunRecord) -> bool:
        if record.daily_id is None or record.reveals_at is None:
            return True
        if self._clock() >= record.reveals_at:
            return True
        if viewer is None:
            return False
        if viewer.id == record.player_id:
            return True
        attempt = await self._store.ranked_attempt(viewer.id, record.daily_id)
        return attempt is not None and attempt.result is not None

    async def _start_unranked(self, new: NewRun) -> RunRecord:
        if await self._store.count_open(new.player_id) >= limits.OPEN_RUNS_PER_PLAYER:
            detail = (
                f"You have {limits.OPEN_RUNS_PER_PLAYER} runs open. Finish or resign one first."
            )
            raise Problem(Code.TOO_MANY, detail)
        return await self._store.create(new)

    def _ranked(self, player: Player, game: SoloGame[Any], dealt: DealtDay) -> NewRun:
        new = _daily_run(player, game, dealt, self._clock())
        return new._replace(
            ranked=True,
            clock_starts_by=new.created_at + game.looking_limit_ms,
            deadline=min(new.deadline, dealt.reveals_at),
        )


def _daily_run(player: Player, game: SoloGame[Any], dealt: DealtDay, now: int) -> NewRun:
    deadline = now + game.open_limit_ms
    return NewRun(
        player.id,
        game.name,
        dealt.rules_version,
        dealt.setup,
        "daily",
        now,
        deadline,
        daily_id=dealt.id,
    )
