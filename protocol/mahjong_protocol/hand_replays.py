"""A finished hand of four-player mahjong, as a replay file."""

from collections.abc import Iterator
from typing import Any

from pydantic import Field, StrictBool, StrictInt

from mahjong_engine.registry import TABLE_GAMES
from mahjong_engine.table import TableState, TableView
from mahjong_protocol.message import Message
from mahjong_protocol.replays import MoveText, Printable, ReplayFile


class NamedSeat(Message):
    name: Printable
    bot: StrictBool


class HandOutcome(Message):
    winner: StrictInt | None
    total: StrictInt
    payments: list[StrictInt]

    @classmethod
    def of(cls, finished: TableState) -> "HandOutcome":
        win, payments = finished.win, list(finished.payments)
        if win is None:
            return cls(winner=None, total=0, payments=payments)
        return cls(winner=win.winner, total=win.worth.total, payments=payments)


class HandReplay(ReplayFile):
    hand_id: Printable
    players: list[NamedSeat] = Field(min_length=4, max_length=4, description="By seat.")
    created_at_ms: StrictInt = Field(description="Milliseconds since 1970, in UTC.")
    seed: Printable
    deal: dict[str, Any]
    moves: list[MoveText]
    actors: list[StrictInt | None] = Field(description="Each move's seat, or null for the server.")
    times_ms: list[StrictInt] = Field(description="From the deal to each move.")
    result: HandOutcome
    digest: str = Field(description="The SHA-256 of all other fields. It is no signature.")

    @property
    def file_name(self) -> str:
        return f"{self.game}-hand-{self.hand_id[:8]}.json"

    def views(self, seat: int | None = None) -> Iterator[tuple[int, TableView]]:
        """The time and the table, all tiles face up, at the deal and whenever it moves on."""
        game = TABLE_GAMES.require(self.game, self.rules_version)
        state = game.start(self.deal)
        yield 0, game.revealed_view(state, seat)
        for actor, move, at in zip(self.actors, self.moves, self.times_ms, strict=True):
            prompt, state = state.prompt, game.play(state, actor, move)
            if state.prompt != prompt:
                yield at, game.revealed_view(state, seat)
