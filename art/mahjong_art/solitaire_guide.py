"""How solitaire is taught: its rules in pictures, and a tutorial's tables."""

from collections.abc import Mapping
from typing import NamedTuple

from mahjong_art import solitaire_words as words
from mahjong_art.result_words import resigning_cost
from mahjong_engine.game import Setup
from mahjong_engine.solitaire import scoring
from mahjong_engine.solitaire.dealing import CLASSIC_PAR_MS_PER_TILE
from mahjong_engine.solitaire.game import Solitaire
from mahjong_engine.solitaire.layout import Layout
from mahjong_engine.solitaire.moves import take_text
from mahjong_engine.solitaire.rewards import CLEAN_TICKETS, CLEAR_TICKETS
from mahjong_engine.solitaire.setups import setup_of
from mahjong_engine.solitaire.state import SolitaireState
from mahjong_engine.tiles import FLOWERS, SEASONS


class SolitaireLesson(NamedTuple):
    """A small table that has one open pair."""

    title: str
    text: str
    tiles: Mapping[tuple[int, int, int], str]
    praise: str

    @property
    def deal(self) -> Setup:
        layout = Layout.of(self.title, self.tiles)
        faces = [self.tiles[place] for place in layout.places]
        return setup_of(layout, faces, CLASSIC_PAR_MS_PER_TILE)

    def as_json(self) -> dict[str, object]:
        (pair,) = SolitaireState.from_setup(self.deal).open_pairs
        told = {"title": self.title, "text": self.text, "praise": self.praise}
        return {**told, "missed": "", "deal": self.deal, "solution": [take_text(*pair)]}


def _row(faces: str, left: int = 0, layer: int = 0) -> dict[tuple[int, int, int], str]:
    return {(left + 2 * n, 0, layer): face for n, face in enumerate(faces.split())}


REMINDERS = [
    (["7z", "7z"], "Take pairs", "Two free tiles alike. All flowers match, and so do all seasons."),
    (
        ["1p", "5s", "9m"],
        "Free tiles",
        "Nothing lies on top, and the left or the right side is open.",
    ),
    (["6z"], "A clean hand", "Do without undo, hints and shuffles for the best score."),
]
PAIRS = [
    (["5p", "5p"], "Two alike", "Any two free tiles with the same face."),
    (FLOWERS, "Flowers", "Any flower matches any other flower."),
    (SEASONS, "Seasons", "Any season matches any other season."),
]
NEAR_MISSES = [
    (["3m", "3s"], "Not a pair", "The suit must be the same, as well as the number."),
    (["1f", "5f"], "Not a pair", "A flower never matches a season."),
]
TICKETS = f"A cleared daily pays {CLEAR_TICKETS}, and {CLEAN_TICKETS} more for a clean hand."

LESSONS = [
    SolitaireLesson(
        "Take a pair",
        "A tile is free if its left or its right side is open. Pick the two marked tiles, "
        "one and then the other.",
        _row("7z 2p 5s 5s 2p 7z"),
        "The darker tiles were blocked on both sides. Now the next two are free.",
    ),
    SolitaireLesson(
        "Start from the top",
        "A tile with anything lying on it is blocked too, even at the end of a row.",
        _row("3m 9p 9p 3m") | _row("1s", 1, 1) | _row("1s", 5, 1),
        "Tall piles and long rows hide the most, so take from them first.",
    ),
    SolitaireLesson(
        "Flowers and seasons",
        "Any flower matches any flower, and any season any season. These two are flowers.",
        _row("1f 5f 6z 6z 7f 3f"),
        "Clear the table to score. Hints, shuffles and undone matches cost points.",
    ),
]

PAGE = {
    "points": {
        "base": scoring.BASE_POINTS,
        "time": scoring.TIME_POINTS,
        "efficiency": scoring.EFFICIENCY_POINTS,
        "clean": scoring.CLEAN_POINTS,
        "extra_match": scoring.EXTRA_MATCH_COST,
        "hint": scoring.HINT_COST,
        "shuffle": scoring.SHUFFLE_COST,
        "least": scoring.MIN_POINTS,
    },
    "resigning": {
        "ranked": resigning_cost(Solitaire(), True),
        "unranked": resigning_cost(Solitaire(), False),
    },
    "words": {
        "stuck": words.STUCK,
        "no_shuffle": words.NO_SHUFFLE,
        "confirm_shuffle": words.CONFIRM_SHUFFLE,
        "find_rewind": words.FIND_REWIND,
        "thinking": words.THINKING,
        "free": words.FREE,
    },
}
