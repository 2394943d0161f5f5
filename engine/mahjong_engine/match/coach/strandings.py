"""Claims that left other tiles over, when they need not have."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple, TypeAlias

from mahjong_engine.game import Lesson
from mahjong_engine.match.coach.history import History, Meld, Stretch
from mahjong_engine.match.coach.wording import listed, meld_name, ranks_of, suit_name, tile_names
from mahjong_engine.match.scoring import TILE_PENALTY_MS
from mahjong_engine.match.solver import solve
from mahjong_engine.match.solver.splits import strays_of
from mahjong_engine.match.state import MatchState
from mahjong_engine.match.stranding import stranded_in, tiles_in
from mahjong_engine.tiles import HONOURS, SUITED, SUITS, Tile

_STEPS = 150
_MOST_SEARCHES = 7
_MOST_MELDS_NAMED = 3

Kind: TypeAlias = tuple[Tile, ...]
"""Faces that meld only among themselves: a suit, or one wind or dragon."""

SUIT_KINDS = [tuple(face for face in SUITED if face[1] == suit) for suit in SUITS]
HONOUR_KINDS: list[Kind] = [(face,) for face in HONOURS]


class _Slip(NamedTuple):
    """A claim after which more tiles of a kind are left over by the best split into melds."""

    stretch: Stretch
    kind: Kind
    over_before: int
    over_after: int
    paid: int
    """How many of that rise the run did pay for. A lucky wave may have taken some."""


def strandings(history: History, kinds: list[Kind]) -> Iterator[Lesson]:
    """The worst-looking first. Each is taught only as far as a replayed line avoids it."""
    slips = sorted(_slips(history, kinds), key=lambda slip: -slip.paid)
    habit = _habit(len(slips)) if kinds == HONOUR_KINDS and len(slips) > 1 else ""
    for slip in slips[:_MOST_SEARCHES]:
        before = slip.stretch.before
        other = History.of(before, [(move, 0) for move in solve(before, _STEPS).line])
        left = sum(_counts(other.end, slip.kind))
        saved = min(
            slip.over_before + slip.paid - max(slip.over_before, left),
            history.end.tiles_left - other.end.tiles_left,
        )
        if saved > 0:
            text = f"{_deed(slip)}{_harm(slip, saved, other)}{habit}"
            yield Lesson(slip.stretch.last, saved * TILE_PENALTY_MS, text)


def _slips(history: History, kinds: list[Kind]) -> Iterator[_Slip]:
    for kind in kinds:
        at_end = sum(_counts(history.end, kind))
        for stretch in history.stretches:
            before, after = (strays_of(_counts(at, kind)) for at in (stretch.before, stretch.after))
            if (paid := min(after, at_end) - before) > 0:
                yield _Slip(stretch, kind, before, after, paid)


def _counts(state: MatchState, kind: Kind) -> bytes:
    tiles = tiles_in(state)
    return bytes(tiles[face] for face in kind)


def _habit(pongs: int) -> str:
    seconds = pongs * TILE_PENALTY_MS // 1000
    return f" This run lost {pongs} winds and dragons that way: {seconds} s in all."


def _deed(slip: _Slip) -> str:
    made, *later = slip.stretch.waves
    deed = f"Swap {slip.stretch.last} made {listed([meld_name(meld) for meld in made])}"
    fell = [meld_name(meld) for wave in later for meld in wave if meld[0] in slip.kind]
    return f"{deed}, let {listed(fell)} fall into place," if fell else deed


def _harm(slip: _Slip, saved: int, other: History) -> str:
    before, after = slip.stretch.before, slip.stretch.after
    if slip.kind in HONOUR_KINDS:
        where = "already on the board" if slip.kind[0] not in before.pile else "still in the pile"
        return f" and stranded the fourth, which was {where}. A kong takes all four."
    newly = stranded_in(after) - stranded_in(before)
    lost = Counter({face: newly[face] for face in slip.kind if newly[face]})
    if lost.total() == saved:
        return f" and stranded {tile_names(lost)}. {_remedy(slip, other, lost)}"
    return (
        f" and broke up the {suit_name(slip.kind[0][1])}: their best split into melds now leaves "
        f"{slip.over_after}, not {slip.over_before}. "
        f"{_remedy(slip, other, tiles_in(before) - tiles_in(after))}"
    )


def _remedy(slip: _Slip, other: History, faces: Collection[Tile]) -> str:
    """What the better line does with these faces, so that the player knows what to try."""
    made = {ranks_of(meld) for meld in _melds_of(slip.kind, [slip.stretch])}
    melds = (meld for meld in _melds_of(slip.kind, other.stretches) if set(meld) & set(faces))
    instead = [ranks for ranks in dict.fromkeys(map(ranks_of, melds)) if ranks not in made]
    named = sorted(instead[:_MOST_MELDS_NAMED])
    line = f"A line with {listed(named)}" if named else "Another line"
    left = sum(_counts(other.end, slip.kind))
    return f"{line} leaves {left} of the suit." if left else f"{line} clears the suit."


def _melds_of(kind: Kind, stretches: Iterable[Stretch]) -> list[Meld]:
    waves = (wave for stretch in stretches for wave in stretch.waves)
    return [meld for wave in waves for meld in wave if meld[0] in kind]
