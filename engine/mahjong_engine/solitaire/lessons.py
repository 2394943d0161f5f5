"""The matches that lost the table, and the time that went on finding out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mahjong_engine.errors import MalformedMove
from mahjong_engine.game import Lesson, Setup
from mahjong_engine.solitaire.help import Referee
from mahjong_engine.solitaire.position import Position
from mahjong_engine.solitaire.state import SolitaireState


class _Step(NamedTuple):
    """A match or a shuffle, numbered as in the log."""

    number: int
    at_ms: int
    before: Position
    after: Position


def lessons(setup: Setup, timed_moves: Sequence[tuple[str, int]]) -> list[Lesson]:
    start = SolitaireState.from_setup(setup)
    referee, found = Referee(start), []
    for step, undone_at_ms, wasted in _undone_matches(start, timed_moves):
        if (
            referee.is_lost(step.after)
            and referee.solve(step.before, share=0.5).verdict == "clearable"
        ):
            found.append(Lesson(step.number, undone_at_ms - step.at_ms, _text(wasted)))
    return sorted(found, key=lambda lesson: -lesson.cost_ms)


def _undone_matches(
    state: SolitaireState, timed_moves: Sequence[tuple[str, int]]
) -> Iterator[tuple[_Step, int, int]]:
    """Each match that was taken back, when that was, and how many were made in between."""
    standing: list[tuple[_Step, int]] = []
    for number, (move, at_ms) in enumerate(timed_moves, start=1):
        try:
            before, state = state, state.play(move)
        except MalformedMove:
            continue  # The run's own moves, such as a pause, leave the table alone.
        if len(state.history) > len(standing):
            standing.append((_Step(number, at_ms, before.position, state.position), state.matches))
        while len(standing) > len(state.history):
            step, matches = standing.pop()
            if step.before.present != step.after.present:
                yield step, at_ms, state.matches - matches


def _text(wasted: int) -> str:
    text = "This match lost the table: no order of the others could clear it."
    if not wasted:
        return text
    return f"{text} It was taken back {wasted} {'match' if wasted == 1 else 'matches'} later."
