"""What the rest of the project may know about a game.

A game is a setup and a list of (seat, move). States are opaque outside the game's own folder.
This interface is not public yet.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias, TypeVar

Seat: TypeAlias = int
Setup: TypeAlias = Mapping[str, Any]
View: TypeAlias = Mapping[str, Any]

State = TypeVar("State")


class Game(Protocol[State]):
    name: str
    rules_version: int
    seats: int

    def deal(self, seed: str) -> Setup:
        """All that chance decides, as JSON. Raises `UnplayableSeed`."""

    def start(self, setup: Setup) -> State:
        """The position before the first move."""

    def to_act(self, state: State) -> frozenset[Seat]:
        """The seats that may move: several when they act at once, none when the game is over."""

    def legal_moves(self, state: State, seat: Seat) -> Sequence[str]:
        """One spelling of each move open to `seat`."""

    def play(self, state: State, seat: Seat, move: str) -> State:
        """The next position. Raises `MalformedMove` or `IllegalMove`."""

    def view(self, state: State, seat: Seat | None) -> View:
        """All that `seat` may see, as JSON. `None` is an onlooker."""


class Score(NamedTuple):
    points: int
    sort_key: int
    """Lower ranks higher."""
    details: Mapping[str, int]
    """The game's own fields of a result."""


class SoloGame(Game[State], Protocol[State]):
    """A game for one seat against the clock, which can be a daily and have a leaderboard."""

    looking_limit_ms: int
    open_limit_ms: int
    move_limit: int

    def score(self, state: State, elapsed_ms: int) -> Score:
        """What stopping here, after this long, is worth."""

    def remaining(self, state: State) -> int:
        """How much is left to do. It shows progress and gives nothing away."""

    def time_to_beat_ms(self, sort_key: int) -> int:
        """The time on the clock after which no run can rank above this one."""

    def demo_moves(self, state: State) -> Sequence[str]:
        """Some way to play from here to the end, for bots and benchmarks."""
