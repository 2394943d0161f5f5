"""Choosing a run's lessons."""

from mahjong_engine.game import Lesson
from mahjong_engine.match.coach.detours import detours
from mahjong_engine.match.coach.endings import endings
from mahjong_engine.match.coach.history import History
from mahjong_engine.match.coach.strandings import strandings
from mahjong_engine.match.state import MatchState
from mahjong_engine.pace import TimedMoves

_MOST = 5


def lessons(start: MatchState, timed_moves: TimedMoves) -> list[Lesson]:
    history = History.of(start, timed_moves)
    found = [*endings(history), *strandings(history), *detours(history)]
    return sorted(found, key=lambda lesson: (-lesson.cost_ms, lesson.move))[:_MOST]
