"""How Match is taught: its melds in pictures, and a tutorial's boards."""

from typing import NamedTuple

from mahjong_engine.match import MatchState
from mahjong_engine.match.achievements import TICKETS_FOR_CLEARING, TICKETS_FOR_FINISHING
from mahjong_engine.match.format import STANDARD, MatchFormat


class TutorialLesson(NamedTuple):
    """A board that is solved by the claim that it names."""

    title: str
    text: str
    rows: tuple[str, ...]
    """From the top, with `--` for an empty cell."""
    solution: tuple[str, ...]
    claim: str
    praise: str

    def start(self) -> MatchState:
        tiles = [None if code == "--" else code for row in self.rows[::-1] for code in row.split()]
        gaps = [None] * (len(STANDARD.grid.cells) - len(tiles))
        return MatchState((*tiles, *gaps), pile=(), is_over=False)

    @property
    def missed(self) -> str:
        return f"That was a fair claim, but this one needs a {self.claim}."

    def as_json(self) -> dict[str, object]:
        deal = {"board": self.start().board}
        words = {"title": self.title, "text": self.text, "praise": self.praise}
        return {**words, "missed": self.missed, "deal": deal, "solution": self.solution}


REMINDERS = [
    (["7z", "7z", "7z"], "Pung", "Three of a kind in a line. Four is a kong, and takes all four."),
    (
        ["4s", "5s", "6s"],
        "Chow",
        "A run of one suit, rising or falling. Winds and dragons never chow.",
    ),
    (["1z", "9p"], "Leave few", "Any swap stands. Each tile left at the end adds five seconds."),
]
MELDS = [
    (["7z"] * 3, "Pung", "Three of a kind."),
    (["4s", "5s", "6s"], "Chow", "A run in one suit, rising or falling. A longer run goes whole."),
    (["1z"] * 4, "Kong", "All four at once. A pung of winds or dragons strands the fourth."),
]
NEAR_MISSES = [
    (["4p", "6p", "5p"], "Not a meld", "A run must be in order, and 9 does not lead on to 1."),
    (["2m", "3p", "4s"], "Not a meld", "A run must be of one suit."),
    (["1z", "2z", "3z"], "Not a meld", "Winds and dragons never make a run."),
]

LESSON_SIZE = {"columns": STANDARD.columns, "rows": 2}
LESSONS = [
    TutorialLesson(
        "Make a pung",
        "Three of a kind in a row or a column are claimed. Swap the two marked tiles: "
        "drag one onto the other, or pick one and then the other.",
        ("2p 9s 1z 6m 7z 4p 8s", "5m 1s 7z 7z 3z 8p 2m"),
        ("e2e1",),
        "pong",
        "Pung! In a race, tiles from the pile then fall in to fill the gaps.",
    ),
    TutorialLesson(
        "Make a chow",
        "So is a run of three in one suit, rising or falling. Read the number in the corner: "
        "its colour is the suit. Winds and dragons never chow.",
        ("9m 2z 8p 1m 6z 2p 7m", "1p 3z 4s 6s 5s 9p 4z"),
        ("d1e1",),
        "chow",
        "Chow! 6 5 4 would have done as well, but not 4 6 5.",
    ),
    TutorialLesson(
        "Carry a tile",
        "Every swap stands, meld or not. Drag the 3 of circles all the way to its friends. "
        "By keyboard, Space picks a tile up and the arrows carry it.",
        ("7s 1z 5m 9s 2z 8m 6z", "3p 9m 4z 6s 1m 2p 1p"),
        ("a1b1", "b1c1", "c1d1", "d1e1"),
        "chow",
        "That is most of the game: see a meld, and fetch its last tile.",
    ),
    TutorialLesson(
        "Make a kong",
        "There are four of each tile. A pung of winds or dragons strands the fourth for good, "
        "so close the gap last and take all four.",
        ("3m 8s 6p 1z 2s 9m 5z", "7p 1z 1z 4m 1z 1s 9p"),
        ("d2d1",),
        "kong",
        "Kong! Clearing every tile takes seven of those.",
    ),
    TutorialLesson(
        "Slide into gaps",
        "When the pile runs out, gaps open. A tile can slide sideways into one, and then falls.",
        ("-- 2z -- -- -- -- --", "-- 7m 8m -- -- 9m --"),
        ("f1e1", "e1d1"),
        "chow",
        "A race ends when no meld can be made. Each tile left adds five seconds to your time.",
    ),
]
_LESSONS_ON_MELDING = 3


def reminders_for(format: MatchFormat) -> list[tuple[list[str], str, str]]:
    if format.goal is None:
        return REMINDERS
    *melds, (tiles, _, _) = REMINDERS
    rule = f"Any swap stands. The clock stops at {format.goal} tiles claimed."
    return [*melds, (tiles, f"Claim {format.goal}", rule)]


def tickets_for(format: MatchFormat) -> str:
    feat = "a full clear" if format.goal is None else f"claiming {format.goal} tiles"
    more = f"{TICKETS_FOR_CLEARING} more for {feat}"
    return f"A finished daily pays {TICKETS_FOR_FINISHING}, and {more}."


def lessons_for(format: MatchFormat) -> list[TutorialLesson]:
    """The later lessons are about leaving no tile, which a goal does not ask."""
    return LESSONS if format.goal is None else LESSONS[:_LESSONS_ON_MELDING]
