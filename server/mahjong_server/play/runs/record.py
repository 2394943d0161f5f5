"""A run as it stands in the database."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from mahjong_engine.game import Setup, SoloGame
from mahjong_engine.registry import SOLO_GAMES
from mahjong_engine.timed import TimedRun, clock_readings
from mahjong_protocol.runs import TRY, Result, Run
from mahjong_server.infra.clock import to_datetime
from mahjong_server.infra.storage.move_log import LoggedMove
from mahjong_server.infra.storage.stored_log import move_texts, stamped_moves

_BYTES_BESIDE_A_MOVE = 12
_LONG_RUN_BYTES = 12_000


@dataclass(frozen=True)
class Checkpoint:
    """A run after these moves. A log only grows, so it stays true."""

    log: Sequence[LoggedMove]
    run: TimedRun


@dataclass(frozen=True, slots=True)
class RunRecord:
    id: int
    public_id: str
    player_id: int
    player_name: str
    is_bot: bool
    game: str
    rules_version: int
    setup: Setup
    mode: str
    ranked: bool
    seed: str | None
    created_at: int
    clock_starts_by: int | None
    deadline: int | None
    sockets: int
    heard_at: int | None
    round_id: int | None
    daily_id: int | None
    day: date | None
    reveals_at: int | None
    log: Sequence[LoggedMove]
    result: Result | None
    connected_at: int | None = None
    retry_of: str | None = None
    checkpoint: Checkpoint | None = field(default=None, compare=False, repr=False)

    @property
    def size(self) -> int:
        """About how many bytes its moves and their times take as JSON."""
        return sum(map(len, move_texts(self.log))) + _BYTES_BESIDE_A_MOVE * len(self.log)

    @property
    def is_long(self) -> bool:
        """Whether playing it through is work for a worker."""
        return self.size > _LONG_RUN_BYTES

    @property
    def has_been_played_out(self) -> bool:
        return self.result is not None and self.result.ended == "played"

    @property
    def rules(self) -> SoloGame[Any]:
        return SOLO_GAMES.require(self.game, self.rules_version)

    def is_cut_off_by_reveal(self, now: int) -> bool:
        """No outage lets a ranked run go on once its solution is public. A paused one unranks."""
        is_revealed = self.reveals_at is not None and now >= self.reveals_at
        return self.ranked and is_revealed and not self.rules.can_pause

    def begun(self) -> TimedRun:
        return TimedRun.begin(self.rules, self.setup, self.clock_starts_by)

    def replayed(self) -> TimedRun:
        run = self.checkpoint.run if self.checkpoint else self.begun()
        return run.replay((logged.move, logged.at) for logged in self.log[run.move_count :])

    def times_ms(self) -> list[int]:
        return list(clock_readings(stamped_moves(self.log), self.clock_starts_by))

    def timed_moves(self) -> list[tuple[str, int]]:
        return list(zip(move_texts(self.log), self.times_ms(), strict=True))

    def on_the_wire(self, is_revealed: bool = False) -> Run:
        # Before a day is revealed, free help could be passed to someone yet to play it.
        hints_allowed = self.mode == "practice" or (is_revealed and not self.ranked)
        # Anyone may ask for hints on a seed.
        is_seed_withheld = self.mode == TRY and self.result is None
        return Run(
            id=self.public_id,
            player=self.player_name,
            bot=self.is_bot,
            game=self.game,
            rules_version=self.rules_version,
            mode=self.mode,
            day=self.day,
            ranked=self.ranked,
            created_at=to_datetime(self.created_at),
            seed=None if is_seed_withheld else self.seed,
            deal=dict(self.setup),
            moves=list(move_texts(self.log)),
            times_ms=self.times_ms(),
            result=self.result,
            hints_allowed=hints_allowed,
            retry_of=self.retry_of,
        )
