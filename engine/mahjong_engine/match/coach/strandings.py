"""Claims that left other tiles over, when they need not have."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple, TypeAlias

from mahjong_engine.game import Lesson
from mahjong_engine.match.coach.history import ClaimAttempt, Meld, RunHistory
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

FaceFamily: TypeAlias = tuple[Tile, ...]
"""Faces that meld only among themselves: a suit, or one wind or dragon."""

SUIT_KINDS = [tuple(face for face in SUITED if face[1] == suit) for suit in SUITS]
HONOUR_KINDS: list[FaceFamily] = [(face,) for face in HONOURS]


class _StrandingClaim(NamedTuple):
    """A claim after which more tiles of a kind are left over by the best split into melds."""

    attempt: ClaimAttempt
    kind: FaceFamily
    over_before: int
    over_after: int
    paid: int
    """How many of that rise the run did pay for. A lucky wave may have taken some."""


def strandings(history: RunHistory, kinds: list[FaceFamily]) -> Iterator[Lesson]:
    """Lessons on claims that stranded tiles. Each costs only what a replayed line saves."""
    mistakes = sorted(_mistakes(history, kinds), key=lambda mistake: -mistake.paid)
    habit = _repeat_note(len(mistakes)) if kinds == HONOUR_KINDS and len(mistakes) > 1 else ""
    for mistake in mistakes[:_MOST_SEARCHES]:
        before = mistake.attempt.before
        other = RunHistory.of(before, [(move, 0) for move in solve(before, _STEPS).line])
        left = sum(_counts(other.end, mistake.kind))
        saved = min(
            mistake.over_before + mistake.paid - max(mistake.over_before, left),
            history.end.tiles_left - other.end.tiles_left,
        )
        if saved > 0:
            text = f"{_what_it_made(mistake)}{_what_it_stranded(mistake, saved, other)}{habit}"
            yield Lesson(mistake.attempt.last, saved * TILE_PENALTY_MS, text)


def _mistakes(history: RunHistory, kinds: list[FaceFamily]) -> Iterator[_StrandingClaim]:
    for kind in kinds:
        at_end = sum(_counts(history.end, kind))
        for attempt in history.attempts:
            before, after = (strays_of(_counts(at, kind)) for at in (attempt.before, attempt.after))
            if (paid := min(after, at_end) - before) > 0:
                yield _StrandingClaim(attempt, kind, before, after, paid)


def _counts(state: MatchState, kind: FaceFamily) -> bytes:
    tiles = tiles_in(state)
    return bytes(tiles[face] for face in kind)


def _repeat_note(pongs: int) -> str:
    seconds = pongs * TILE_PENALTY_MS // 1000
    return f" This run lost {pongs} winds and dragons that way: {seconds} s in all."


def _what_it_made(mistake: _StrandingClaim) -> str:
    made, *later = mistake.attempt.waves
    deed = f"Swap {mistake.attempt.last} made {listed([meld_name(meld) for meld in made])}"
    fell = [meld_name(meld) for wave in later for meld in wave if meld[0] in mistake.kind]
    return f"{deed}, let {listed(fell)} fall into place," if fell else deed


def _what_it_stranded(mistake: _StrandingClaim, saved: int, other: RunHistory) -> str:
    before, after = mistake.attempt.before, mistake.attempt.after
    if mistake.kind in HONOUR_KINDS:
        where = (
            "already on the board" if mistake.kind[0] not in before.pile else "still in the pile"
        )
        return f" and stranded the fourth, which was {where}. A kong takes all four."
    newly = stranded_in(after) - stranded_in(before)
    lost = Counter({face: newly[face] for face in mistake.kind if newly[face]})
    if lost.total() == saved:
        return f" and stranded {tile_names(lost)}. {_better_line(mistake, other, lost)}"
    return (
        f" and broke up the {suit_name(mistake.kind[0][1])}: their best split into melds "
        f"now leaves {mistake.over_after}, not {mistake.over_before}. "
        f"{_better_line(mistake, other, tiles_in(before) - tiles_in(after))}"
    )


def _better_line(mistake: _StrandingClaim, other: RunHistory, faces: Collection[Tile]) -> str:
    """What the better line does with these faces, so that the player knows what to try."""
    made = {ranks_of(meld) for meld in _melds_of(mistake.kind, [mistake.attempt])}
    melds = (meld for meld in _melds_of(mistake.kind, other.attempts) if set(meld) & set(faces))
    instead = [ranks for ranks in dict.fromkeys(map(ranks_of, melds)) if ranks not in made]
    named = sorted(instead[:_MOST_MELDS_NAMED])
    line = f"A line with {listed(named)}" if named else "Another line"
    left = sum(_counts(other.end, mistake.kind))
    return f"{line} leaves {left} of the suit." if left else f"{line} clears the suit."


def _melds_of(kind: FaceFamily, attempts: Iterable[ClaimAttempt]) -> list[Meld]:
    waves = (wave for attempt in attempts for wave in attempt.waves)
    return [meld for wave in waves for meld in wave if meld[0] in kind]
