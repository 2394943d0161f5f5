"""Claims that left other tiles over, when they need not have."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple, TypeAlias

from mahjong_engine.game import Lesson
from mahjong_engine.match.coach.history import ClaimAttempt, Meld, ReplayedRun
from mahjong_engine.match.coach.wording import (
    listed,
    meld_name,
    ranks_of,
    suit_name,
    swap_name,
    tile_names,
)
from mahjong_engine.match.scoring import TILE_PENALTY_MS
from mahjong_engine.match.solver import solve
from mahjong_engine.match.solver.splits import strays_of
from mahjong_engine.match.state import MatchState
from mahjong_engine.match.stranding import stranded_in, tiles_in
from mahjong_engine.tile_names import face_name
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
    paid: int
    """How many more the run did pay for. A lucky wave may have taken some."""


def strandings(history: ReplayedRun, kinds: list[FaceFamily]) -> Iterator[Lesson]:
    """Lessons on claims that stranded tiles. Each costs only what a replayed line saves."""
    mistakes = sorted(_mistakes(history, kinds), key=lambda mistake: -mistake.paid)
    habit = _repeat_note(len(mistakes)) if kinds == HONOUR_KINDS and len(mistakes) > 1 else ""
    for mistake in mistakes[:_MOST_SEARCHES]:
        before = mistake.attempt.before
        line = solve(before, _STEPS).line
        other = ReplayedRun.of(before, [(move, 0) for move in line])
        left = sum(_counts(other.end, mistake.kind))
        saved = min(
            mistake.over_before + mistake.paid - max(mistake.over_before, left),
            history.end.tiles_left - other.end.tiles_left,
        )
        if saved > 0:
            text = f"{_what_it_made(mistake)} {_advice(mistake, saved, line[0], other)}{habit}"
            yield Lesson(mistake.attempt.last, saved * TILE_PENALTY_MS, text, line[0])


def _mistakes(history: ReplayedRun, kinds: list[FaceFamily]) -> Iterator[_StrandingClaim]:
    for kind in kinds:
        at_end = sum(_counts(history.end, kind))
        for attempt in history.attempts:
            before, after = (strays_of(_counts(at, kind)) for at in (attempt.before, attempt.after))
            if (paid := min(after, at_end) - before) > 0:
                yield _StrandingClaim(attempt, kind, before, paid)


def _counts(state: MatchState, kind: FaceFamily) -> bytes:
    tiles = tiles_in(state)
    return bytes(tiles[face] for face in kind)


def _repeat_note(pongs: int) -> str:
    seconds = pongs * TILE_PENALTY_MS // 1000
    return f" This run lost {pongs} winds and dragons that way: {seconds} s in all."


def _what_it_made(mistake: _StrandingClaim) -> str:
    made, *later = mistake.attempt.waves
    deed = f"This swap made {listed([meld_name(meld) for meld in made])}"
    fell = [meld_name(meld) for wave in later for meld in wave if meld[0] in mistake.kind]
    return f"{deed}, and {listed(fell)} fell into place." if fell else f"{deed}."


def _advice(mistake: _StrandingClaim, saved: int, better: str, other: ReplayedRun) -> str:
    """What the claim left over, and what to do instead."""
    before, after = mistake.attempt.before, mistake.attempt.after
    instead = f"Better: swap {swap_name(better)}"
    if mistake.kind in HONOUR_KINDS:
        [face] = mistake.kind
        where = "still in the pile" if face in before.pile else "already on the board"
        return (
            f"The fourth {face_name(face)}, {where}, can now never be claimed. "
            f"{instead}, and take all four as a kong."
        )
    newly = stranded_in(after) - stranded_in(before)
    lost = Counter({face: newly[face] for face in mistake.kind if newly[face]})
    if lost.total() == saved:
        return f"Now {tile_names(lost)} can never be claimed. {instead}{_aim(mistake, other, lost)}"
    used = tiles_in(before) - tiles_in(after)
    return (
        f"Other {suit_name(mistake.kind[0][1])} needed those tiles, so {saved} more "
        f"{'was' if saved == 1 else 'were'} left at the end. {instead}{_aim(mistake, other, used)}"
    )


def _aim(mistake: _StrandingClaim, other: ReplayedRun, faces: Collection[Tile]) -> str:
    """What the better line does with these faces, so that the player knows what to try."""
    made = {ranks_of(meld) for meld in _melds_of(mistake.kind, [mistake.attempt])}
    melds = (meld for meld in _melds_of(mistake.kind, other.attempts) if set(meld) & set(faces))
    instead = [ranks for ranks in dict.fromkeys(map(ranks_of, melds)) if ranks not in made]
    named = sorted(instead[:_MOST_MELDS_NAMED])
    aim = f", and aim for {listed(named)}" if named else ""
    left, suit = sum(_counts(other.end, mistake.kind)), suit_name(mistake.kind[0][1])
    outcome = f"leaves only {left} of the {suit}" if left else f"clears all the {suit}"
    return f"{aim}. Playing on from there {outcome}."


def _melds_of(kind: FaceFamily, attempts: Iterable[ClaimAttempt]) -> list[Meld]:
    waves = (wave for attempt in attempts for wave in attempt.waves)
    return [meld for wave in waves for meld in wave if meld[0] in kind]
