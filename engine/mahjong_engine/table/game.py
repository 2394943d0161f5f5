"""One hand at a table of four, under any rule set, behind the game interface."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from mahjong_engine.errors import IllegalMove
from mahjong_engine.game import Seat, Setup
from mahjong_engine.table import setups
from mahjong_engine.table.automatic_steps import dealt
from mahjong_engine.table.moves import CLOSE, PASS, legal_moves
from mahjong_engine.table.options import Value, checked
from mahjong_engine.table.playing import is_waiting_for_the_server, played
from mahjong_engine.table.ruleset import SEATS, RuleSet
from mahjong_engine.table.state import TableState
from mahjong_engine.table.view_types import TableView
from mahjong_engine.table.views import timer_ms, view_of


class ServerMove(NamedTuple):
    move: str
    after_ms: int
    """From the move that began the current prompt."""


class TableGame:
    """The rules of a four-player game. A state is one hand, and `next_setup` deals the next.

    >>> from mahjong_engine.table import HONG_KONG as game
    >>> state = game.start(game.first_setup("example", {"length": "1-round"}))
    >>> state = game.play(state, 0, game.legal_moves(state, 0)[-1])
    >>> state.phase, game.server_move(state)
    ('claims', ServerMove(move='close', after_ms=1200))
    """

    rules_version = 1
    seats = 4

    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules
        self.name = rules.name
        self.title = rules.title
        self.options = rules.options
        self.presets = rules.presets
        self.reference = rules.reference

    def check_options(self, chosen: object) -> dict[str, Value]:
        """Every option's value, with defaults for those left out. Raises `BadSetup`."""
        return checked(self.options, chosen)

    def check(self, setup: Setup) -> None:
        """Raises `BadSetup` unless this JSON, which anyone may have written, can be played."""
        setups.check_setup(self.rules, setup)

    def deal(self, seed: str) -> Setup:
        return self.first_setup(seed, {})

    def first_setup(self, seed: str, options: object) -> Setup:
        """The first hand of a game. Raises `BadSetup`."""
        return setups.first_setup(self.rules, seed, options)

    def next_setup(self, finished: TableState, seed: str) -> Setup | None:
        """The hand after this one, or None if the game is over."""
        return setups.next_setup(self.rules, finished, seed)

    def start(self, setup: Setup) -> TableState:
        """The position before the first move. Three Golds may have ended it already."""
        return dealt(self.rules, setup)

    def to_act(self, state: TableState) -> frozenset[Seat]:
        """The seats that may move, if any. Keep it from players: it shows who can claim."""
        return frozenset(seat for seat in SEATS if legal_moves(self.rules, state, seat))

    def legal_moves(self, state: TableState, seat: Seat) -> Sequence[str]:
        return legal_moves(self.rules, state, seat)

    def play(self, state: TableState, seat: Seat | None, move: str) -> TableState:
        """The next position. `None` is the server. Raises `MalformedMove` or `IllegalMove`."""
        return played(self.rules, state, seat, move)

    def replay(self, setup: Setup, log: Iterable[tuple[Seat | None, str]]) -> TableState:
        state = self.start(setup)
        for actor, move in log:
            state = self.play(state, actor, move)
        return state

    def server_move(self, state: TableState) -> ServerMove | None:
        """The move that the server owes, whether or not any seat is still to answer."""
        if self.rules.open_ms and is_waiting_for_the_server(self.rules, state):
            return ServerMove(CLOSE, self.rules.open_ms)
        return None

    def timer_ms(self, state: TableState) -> int | None:
        """How long a seat has for each prompt, or None for as long as it likes."""
        return timer_ms(state)

    def timeout_move(self, state: TableState, seat: Seat) -> str:
        """What to play as `seat` when its time runs out. Raises `IllegalMove` if it has no move."""
        moves = self.legal_moves(state, seat)
        if not moves:
            raise IllegalMove("That seat has no move to make now.")
        return next((move for move in (PASS, f"discard {state.drawn}") if move in moves), moves[-1])

    def view(self, state: TableState, seat: Seat | None) -> TableView:
        return view_of(self.rules, state, seat, reveals=state.is_over)

    def revealed_view(self, state: TableState, seat: Seat | None = None) -> TableView:
        """A view with every seat's tiles face up, for replays of hands that are over."""
        return view_of(self.rules, state, seat, reveals=True)
