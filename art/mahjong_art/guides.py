"""The registry of what newcomers are taught, by game."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from mahjong_art import match_guide, solitaire_guide
from mahjong_engine.match.game import Match
from mahjong_engine.match.sprint import Sprint

Examples = Sequence[tuple[Sequence[str], str, str]]
"""Each is some tiles, a name and a rule."""


class Guide(NamedTuple):
    reminders: Examples
    melds: Examples
    near_misses: Examples
    tickets: str
    lessons: Sequence[match_guide.TutorialLesson | solitaire_guide.SolitaireLesson]
    lesson_size: Mapping[str, int]
    """The sizes of the board that the lessons need."""
    page: Mapping[str, object] = {}
    """Words and figures for the board's script."""


def _match_guide(game: Match) -> Guide:
    return Guide(
        match_guide.reminders_for(game.format),
        match_guide.MELDS,
        match_guide.NEAR_MISSES,
        match_guide.tickets_for(game.format),
        match_guide.lessons_for(game.format),
        match_guide.LESSON_SIZE,
    )


GUIDES: Mapping[str, Guide] = {
    "match": _match_guide(Match()),
    "sprint": _match_guide(Sprint()),
    "solitaire": Guide(
        solitaire_guide.REMINDERS,
        solitaire_guide.PAIRS,
        solitaire_guide.NEAR_MISSES,
        solitaire_guide.TICKETS,
        solitaire_guide.LESSONS,
        lesson_size={},
        page=solitaire_guide.PAGE,
    ),
}
