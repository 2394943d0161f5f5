"""Mahjong Solitaire behind the game interface."""

from collections.abc import Mapping, Sequence

from mahjong_engine.errors import IllegalMove
from mahjong_engine.game import Certified, Day, Lesson, Score, Seat, Setup, View
from mahjong_engine.solitaire.catalogue import deal_seed
from mahjong_engine.solitaire.daily import certify
from mahjong_engine.solitaire.help import clearing_matches, clearing_moves
from mahjong_engine.solitaire.lessons import lessons
from mahjong_engine.solitaire.rewards import REWARDS
from mahjong_engine.solitaire.scoring import score_of
from mahjong_engine.solitaire.setups import check
from mahjong_engine.solitaire.state import SolitaireState
from mahjong_engine.timed import SOLO_SEAT

_THE_PLAYER = frozenset([SOLO_SEAT])


class Solitaire:
    name = "solitaire"
    title = "Mahjong Solitaire"
    rules_version = 1
    seats = 1
    looking_limit_ms = 0
    open_limit_ms = 30 * 86_400_000
    move_limit = 5_000
    can_pause = True
    ranks_unfinished = False
    is_dealt_by_search = True
    rewards = REWARDS

    @property
    def board_spec(self) -> Mapping[str, int | str]:
        return {"kind": "solitaire"}

    def deal(self, seed: str) -> Setup:
        return deal_seed(seed)

    def check(self, setup: Setup) -> None:
        check(setup)

    def certify(self, seed: str, day: Day, hurried: bool) -> Certified | None:
        return certify(seed, day)  # Every clearing line is as short as any other.

    def start(self, setup: Setup) -> SolitaireState:
        return SolitaireState.from_setup(setup)

    def to_act(self, state: SolitaireState) -> frozenset[Seat]:
        return frozenset() if state.is_cleared else _THE_PLAYER

    def legal_moves(self, state: SolitaireState, seat: Seat) -> Sequence[str]:
        return state.legal_moves() if seat == SOLO_SEAT else []

    def play(self, state: SolitaireState, seat: Seat, move: str) -> SolitaireState:
        if seat != SOLO_SEAT:
            raise IllegalMove("Mahjong Solitaire has one seat.")
        return state.play(move)

    def view(self, state: SolitaireState, seat: Seat | None) -> View:
        return {
            "layout": state.layout.name,
            "places": [list(place) for place in state.places],
            "faces": list(state.faces),
            "free": list(state.free),
            "tiles_left": state.tiles_left,
        }

    def score(self, state: SolitaireState, elapsed_ms: int) -> Score:
        return score_of(state, elapsed_ms)

    def remaining(self, state: SolitaireState) -> int:
        return state.tiles_left

    def demo_moves(self, state: SolitaireState) -> Sequence[str]:
        return clearing_moves(state)

    def clearing_line(self, setup: Setup) -> Sequence[str] | None:
        return clearing_matches(self.start(setup))

    def lessons(self, setup: Setup, timed_moves: Sequence[tuple[str, int]]) -> Sequence[Lesson]:
        return lessons(setup, timed_moves)
