"""Choosing a run's lessons."""

from collections.abc import Iterable

from mahjong_engine.game import Lesson
from mahjong_engine.match.coach.detours import detours
from mahjong_engine.match.coach.endings import endings
from mahjong_engine.match.coach.history import ReplayedRun
from mahjong_engine.match.coach.strandings import HONOUR_KINDS, SUIT_KINDS, strandings
from mahjong_engine.match.state import MatchState
from mahjong_engine.pace import TimedMoves

_MOST = 5
_WORTH_A_PLACE_MS = 5_000


def lessons(start: MatchState, timed_moves: TimedMoves) -> list[Lesson]:
    """The costliest lessons. The worst of each sort gets a place, so that no sort is missed."""
    history = ReplayedRun.of(start, timed_moves)
    sorts = (
        endings(history),
        strandings(history, SUIT_KINDS),
        strandings(history, HONOUR_KINDS),
        detours(history),
    )
    firsts: list[Lesson] = []
    others: list[Lesson] = []
    for sort in sorts:
        for place, lesson in enumerate(_worst_first(sort)):
            leads = place == 0 and lesson.cost_ms >= _WORTH_A_PLACE_MS
            (firsts if leads else others).append(lesson)
    by_move: dict[int, Lesson] = {}
    for lesson in (*_worst_first(firsts), *_worst_first(others)):
        by_move.setdefault(lesson.move, lesson)
    return _worst_first(list(by_move.values())[:_MOST])


def _worst_first(found: Iterable[Lesson]) -> list[Lesson]:
    return sorted(found, key=lambda lesson: (-lesson.cost_ms, lesson.move))
