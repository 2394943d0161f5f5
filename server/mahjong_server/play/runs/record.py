"""A run as it stands in the database."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from mahjong_engine.game import Setup, SoloGame
from mahjong_engine.registry import SOLO_GAMES
from mahjong_engine.timed import TimedRun, clock_readings
from mahjong_protocol.runs import Result, Run
from mahjong_server.infra.clock import to_datetime
from mahjong_server.infra.storage.move_log import LoggedMove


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

    @property
    def has_been_played_out(self) -> bool:
        return self.result is not None and self.result.ended == "played"

    @property
    def rules(self) -> SoloGame[Any]:
        return SOLO_GAMES.require(self.game, self.rules_version)

    def begun(self) -> TimedRun:
        return TimedRun.begin(self.rules, self.setup, self.clock_starts_by)

    def replayed(self) -> TimedRun:
        return self.begun().replay((logged.move, logged.at) for logged in self.log)

    def times_ms(self) -> list[int]:
        log = ((logged.move, logged.at) for logged in self.log)
        return list(clock_readings(log, self.clock_starts_by))

    def timed_moves(self) -> list[tuple[str, int]]:
        return [(logged.move, ms) for logged, ms in zip(self.log, self.times_ms(), strict=True)]

    def on_the_wire(self) -> Run:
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
            seed=self.seed,
            deal=dict(self.setup),
            moves=[logged.move for logged in self.log],
            times_ms=self.times_ms(),
            result=self.result,
        )
