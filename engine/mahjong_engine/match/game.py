"""Mahjong Match behind the game interface."""

from collections.abc import Mapping, Sequence

from mahjong_engine.advice import Advice
from mahjong_engine.errors import BadSetup, IllegalMove, UnplayableSeed
from mahjong_engine.game import Certified, Day, Lesson, Level, Score, Seat, Setup, View
from mahjong_engine.match.achievements import REWARDS
from mahjong_engine.match.bots import bot_moves
from mahjong_engine.match.careless import careless_moves
from mahjong_engine.match.certifying import PAR_STEPS, certify_daily, certify_quickly
from mahjong_engine.match.coach import lessons
from mahjong_engine.match.format import STANDARD
from mahjong_engine.match.hints import advice_after
from mahjong_engine.match.scoring import final_ms, points_for
from mahjong_engine.match.solver import find_clear
from mahjong_engine.match.state import MatchState
from mahjong_engine.tiles import FACES, shuffled
from mahjong_engine.timed import SOLO_SEAT

_THE_PLAYER = frozenset([SOLO_SEAT])


class Match:
    """A variant is a subclass with its own `name`, `title` and `format`."""

    name = "match"
    title = "Mahjong Match"
    format = STANDARD
    rules_version = 1
    seats = 1
    looking_limit_ms = 15_000
    open_limit_ms = 3_600_000
    move_limit = 5_000
    can_pause = False
    ranks_unfinished = True
    is_dealt_by_search = False
    keeps_records = False
    rewards = REWARDS

    @property
    def board_spec(self) -> Mapping[str, int | str]:
        size = {"columns": self.format.columns, "rows": self.format.rows}
        return {"kind": "match", **size, "remaining_at_start": self.format.tiles_to_claim}

    def deal(self, seed: str) -> Setup:
        deck = shuffled(self.format.deck, seed)
        if MatchState.from_deck(deck, self.format).is_over:
            raise UnplayableSeed("That seed deals a board with no meld to make. Try another.")
        return {"deck": list(deck)}

    def check(self, setup: Setup) -> None:
        if not isinstance(setup, Mapping) or setup.keys() != {"deck"}:
            raise BadSetup(f"A {self.title} setup holds a deck and nothing else.")
        deck, expected = setup["deck"], self.format.deck
        if not isinstance(deck, list | tuple) or len(deck) != len(expected):
            raise BadSetup(f"The deck must be a list of {len(expected)} tiles.")
        if any(deck.count(face) != expected.count(face) for face in FACES):
            faces = len(set(expected))
            copies = "four" if len(expected) == 4 * faces else "the game's number"
            raise BadSetup(f"The deck must hold {copies} of each of the {faces} faces.")
        if self.start(setup).is_over:
            raise BadSetup("That deck deals a board with no meld to make.")

    def certify(self, seed: str, day: Day, hurried: bool) -> Certified | None:
        return certify_daily(self.format, seed, day % 7, hurried)

    def certify_race(self, seed: str) -> Certified | None:
        return certify_quickly(self.format, seed)

    def start(self, setup: Setup) -> MatchState:
        return MatchState.from_deck(setup["deck"], self.format)

    def to_act(self, state: MatchState) -> frozenset[Seat]:
        return frozenset() if state.is_over else _THE_PLAYER

    def legal_moves(self, state: MatchState, seat: Seat) -> Sequence[str]:
        return state.legal_moves() if seat == SOLO_SEAT else []

    def play(self, state: MatchState, seat: Seat, move: str) -> MatchState:
        if seat != SOLO_SEAT:
            raise IllegalMove(f"{self.title} has one seat.")
        return state.play(move)

    def view(self, state: MatchState, seat: Seat | None) -> View:
        view = {"board": list(state.board), "tiles_left": state.tiles_left}
        if claimed := [claim.name for settling in state.rounds for claim in settling.claims]:
            view["claimed"] = claimed
        # The player holds the pile too, so that play never waits for the network.
        return {**view, "pile": list(state.pile)} if seat == SOLO_SEAT else view

    def score(self, state: MatchState, elapsed_ms: int) -> Score:
        final = final_ms(elapsed_ms, state.tiles_left)
        return Score(points_for(final), final, {"tiles_left": state.tiles_left, "final_ms": final})

    def remaining(self, state: MatchState) -> int:
        return state.tiles_left

    def time_to_beat_ms(self, sort_key: int) -> int:
        return sort_key

    def demo_moves(self, state: MatchState) -> Sequence[str]:
        return list(careless_moves(state))

    def clearing_line(self, setup: Setup) -> Sequence[str] | None:
        return find_clear(self.start(setup), PAR_STEPS)

    def lessons(self, setup: Setup, timed_moves: Sequence[tuple[str, int]]) -> Sequence[Lesson]:
        return lessons(self.start(setup), timed_moves)

    def advice(
        self,
        setup: Setup,
        moves: Sequence[str],
        earlier: tuple[Sequence[str], Sequence[str]] | None,
    ) -> Advice | None:
        return advice_after(self.start(setup), moves, earlier)

    def bot_moves(self, state: MatchState, level: Level, seed: str) -> Sequence[tuple[str, int]]:
        return bot_moves(state, level, seed)
