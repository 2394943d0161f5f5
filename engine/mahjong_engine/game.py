"""What the rest of the project may know about a game.

A game is a setup and a list of (seat, move). States are opaque outside the game's own folder.
This interface is not public yet.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias, TypeVar

from mahjong_engine.rewards import Rewards

Seat: TypeAlias = int
Setup: TypeAlias = Mapping[str, Any]
View: TypeAlias = Mapping[str, Any]

Day: TypeAlias = int
"""Days since Monday 1 January of the year 1, so that `divmod(day, 7)` is its week and weekday."""

Level: TypeAlias = Literal["novice", "steady", "expert"]
"""How well a bot plays."""

State = TypeVar("State")


class Game(Protocol[State]):
    name: str
    title: str
    rules_version: int
    seats: int

    def deal(self, seed: str) -> Setup:
        """All that chance decides, as JSON. It is quick. Raises `UnplayableSeed`."""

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


class Certified(NamedTuple):
    """A deal, and the proof that it can be cleared."""

    seed: str
    setup: Setup
    line: Sequence[str]
    """Moves that clear it, already replayed through the rules. Their count is par."""


class Lesson(NamedTuple):
    """The coach's note on a move that cost time. It says only what was proved or replayed."""

    move: int
    """From 1. The position to try again is the one before it."""
    cost_ms: int
    text: str
    better: str | None = None
    """The move to make instead: the first of the line that the text describes."""


class SoloGame(Game[State], Protocol[State]):
    """A game for one seat against the clock, which can be a daily and have a leaderboard."""

    looking_limit_ms: int
    open_limit_ms: int
    move_limit: int
    can_pause: bool
    ranks_unfinished: bool
    """Whether a resigned or expired run has a place on the board."""
    is_dealt_by_search: bool
    """If so, a seed alone does not fix its deal for ever, and a commitment covers both."""
    rewards: Rewards

    @property
    def board_spec(self) -> Mapping[str, int | str]:
        """What a page needs before it has a view: the `kind` of board, and that kind's sizes."""

    def check(self, setup: Setup) -> None:
        """Raises `BadSetup` unless this JSON, which anyone may have written, can be played."""

    def certify(self, seed: str, day: Day, hurried: bool) -> Certified | None:
        """This seed's deal, if it suits the day and is proved clearable. It is slow.

        `hurried` means that someone is waiting: the line may be longer, but is still a proof.
        """

    def score(self, state: State, elapsed_ms: int) -> Score:
        """What stopping here, after this long, is worth."""

    def remaining(self, state: State) -> int:
        """How much is left to do. It shows progress and gives nothing away."""

    def demo_moves(self, state: State) -> Sequence[str]:
        """Some way to play from here to the end, for tests and benchmarks."""

    def clearing_line(self, setup: Setup) -> Sequence[str] | None:
        """The solver's way to clear any deal, if it finds one. It is slow."""

    def lessons(self, setup: Setup, timed_moves: Sequence[tuple[str, int]]) -> Sequence[Lesson]:
        """The moves that cost most, the worst first. Times are the run's clock. It is slow."""


class RaceGame(SoloGame[State], Protocol[State]):
    """A solo game that several can play at once, on one deal. Its sort key is a time."""

    keeps_records: bool
    """Whether it is also played in tries, for a best single and a best average of five."""

    def certify_race(self, seed: str) -> Certified | None:
        """This seed's deal, of any difficulty, if it is soon proved clearable."""

    def time_to_beat_ms(self, sort_key: int) -> int:
        """The time on the clock after which no run can rank above this one."""

    def bot_moves(self, state: State, level: Level, seed: str) -> Sequence[tuple[str, int]]:
        """A whole game at a person's pace: each move, and when after “go” it comes. It is slow."""
