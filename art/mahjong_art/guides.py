"""The registry of what newcomers are taught, by a game's kind of board."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from mahjong_art import match_guide

Examples = Sequence[tuple[Sequence[str], str, str]]
"""Each is some tiles, a name and a rule."""


class Guide(NamedTuple):
    reminders: Examples
    melds: Examples
    near_misses: Examples
    tickets: str
    lessons: Sequence[match_guide.TutorialLesson]
    lesson_size: Mapping[str, int]
    """The sizes of the board that the lessons need."""


GUIDES: Mapping[str, Guide] = {
    "match": Guide(
        match_guide.REMINDERS,
        match_guide.MELDS,
        match_guide.NEAR_MISSES,
        match_guide.TICKETS,
        match_guide.LESSONS,
        match_guide.LESSON_SIZE,
    )
}
