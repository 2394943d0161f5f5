"""Claims that left other tiles with nothing to meld with, when they need not have."""

from collections import Counter
from collections.abc import Iterator

from mahjong_engine.game import Lesson
from mahjong_engine.match.coach.history import History, Stretch
from mahjong_engine.match.coach.wording import listed, meld_name, tile_names
from mahjong_engine.match.scoring import TILE_PENALTY_MS
from mahjong_engine.match.solver import replayed, solve
from mahjong_engine.match.stranding import stranded_in, tiles_in
from mahjong_engine.tiles import HONOURS, Tile

_STEPS = 180
_MOST_SEARCHES = 10


def strandings(history: History) -> Iterator[Lesson]:
    """The claim that ended the game is left to `endings`."""
    suspects = [
        (stretch, lost)
        for stretch in history.stretches
        if not stretch.after.is_over
        and (lost := stranded_in(stretch.after) - stranded_in(stretch.before))
    ]
    suspects.sort(key=lambda suspect: -suspect[1].total())
    for stretch, lost in suspects[:_MOST_SEARCHES]:
        if saved := min(lost.total(), _avoidable(stretch, lost, history)):
            yield Lesson(stretch.last, saved * TILE_PENALTY_MS, _text(stretch, lost, saved))


def _avoidable(stretch: Stretch, lost: Counter[Tile], history: History) -> int:
    """How many fewer of their kind a replayed line leaves than any can after the claim.

    Counting the whole suit keeps a line from saving one tile by giving up its neighbour.
    """
    end = replayed(stretch.before, solve(stretch.before, _STEPS).line)
    kinds = {_kind(face) for face in lost}
    doomed, left = (
        sum(copies for face, copies in tiles.items() if _kind(face) in kinds)
        for tiles in (stranded_in(stretch.after), tiles_in(end))
    )
    return max(0, min(doomed - left, history.end.tiles_left - end.tiles_left))


def _kind(face: Tile) -> str:
    return face if face in HONOURS else face[1]


def _text(stretch: Stretch, lost: Counter[Tile], saved: int) -> str:
    kinds = {_kind(face) for face in lost}
    made, *later = stretch.waves
    fell = [meld for wave in later for meld in wave if _kind(meld[0]) in kinds]
    text = f"Swap {stretch.last} made {listed([meld_name(meld) for meld in made])}"
    if fell:
        text += f", let {listed([meld_name(meld) for meld in fell])} fall into place,"
    face, *others = lost.elements()
    if face in HONOURS and not others:
        where = "still in the pile" if face in stretch.before.pile else "already on the board"
        return f"{text} and stranded the fourth, which was {where}."
    text += f" and stranded {tile_names(lost)}."
    return text if saved == lost.total() else f"{text} Another line strands {saved} fewer."
