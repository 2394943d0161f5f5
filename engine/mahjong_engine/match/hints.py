"""What to play next, for practice and the tutorial."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from mahjong_engine.advice import Advice
from mahjong_engine.match.solver import replayed, solve
from mahjong_engine.match.state import MatchState
from mahjong_engine.match.stranding import certain_shortfall

_STEPS = 360


class MatchHint(NamedTuple):
    state: MatchState
    line: tuple[str, ...]
    """Moves from `state` to the end of the game, already replayed."""
    tiles_left: int
    """At the end of `line`."""

    @property
    def swaps(self) -> tuple[str, ...]:
        """The start of the line, as far as its first claim."""

        left = self.state.tiles_left
        return self.line[
            : next(n for n, state in enumerate(_states(self)) if state.tiles_left < left)
        ]

    @property
    def is_clear_proved(self) -> bool:
        """If not, a clear may still exist, unless there is a `certain_shortfall`."""
        return self.tiles_left == 0

    def verdict(self, state: MatchState) -> str:
        """What is known about clearing the board, from a state on this line."""
        has_goal = state.format.goal is not None
        if self.is_clear_proved:
            return f"{'A way to the goal' if has_goal else 'A full clear'} is proved from here."
        left, lost = self.tiles_left, certain_shortfall(state)
        if not lost:
            wanted = "way to the goal" if has_goal else "full clear"
            return f"No {wanted} found, though one may exist. This way leaves {left}."
        tiles, way = "1 tile" if lost == 1 else f"{lost} tiles", "no more" if left == lost else left
        return f"{tiles} can never be claimed. This way leaves {way}."


def hint_for(state: MatchState, earlier: MatchHint | None = None) -> MatchHint | None:
    """`None` once the game is over.

    Pass the last hint given. A fresh search after each swap could change its mind for ever, so a
    player who is still on that line is kept on it, and one swap off it loses nothing.
    """
    if state.is_over:
        return None
    known = {at: earlier.line[n:] for n, at in enumerate(_states(earlier))} if earlier else {}
    if state in known:
        return _along(state, known[state])
    rejoining = [
        (move, *known[after])
        for move in state.legal_moves()
        if (after := state.play(move)) in known
    ]
    hints = [_along(state, line) for line in (solve(state, _STEPS).line, *rejoining)]
    return min(hints, key=lambda hint: (hint.tiles_left, len(hint.line)))


def advice_after(
    start: MatchState, moves: Sequence[str], earlier: tuple[Sequence[str], Sequence[str]] | None
) -> Advice | None:
    """`hint_for`, where positions are given as moves from the deal."""
    last = _along(replayed(start, earlier[0]), tuple(earlier[1])) if earlier else None
    is_whole = last is not None and replayed(last.state, last.line).is_over
    hint = hint_for(replayed(start, moves), last if is_whole else None)
    return hint and Advice(hint.swaps, hint.line, hint.verdict(hint.state))


def _states(hint: MatchHint) -> Iterator[MatchState]:
    return accumulate(hint.line, MatchState.play, initial=hint.state)


def _along(state: MatchState, line: tuple[str, ...]) -> MatchHint:
    return MatchHint(state, line, replayed(state, line).tiles_left)
