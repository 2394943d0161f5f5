"""Dealing in reverse: lift two free places at a time, and give them matching faces."""

from collections.abc import Iterable, Sequence
from itertools import cycle, islice

from mahjong_engine.errors import BadSetup
from mahjong_engine.game import Setup
from mahjong_engine.solitaire.faces import FOURS, GROUP_OF
from mahjong_engine.solitaire.layout import Layout, Pair
from mahjong_engine.solitaire.position import Position
from mahjong_engine.solitaire.removal_orders import lifting_order
from mahjong_engine.solitaire.seeded_random import SeededRandom
from mahjong_engine.solitaire.setups import setup_of
from mahjong_engine.tiles import Tile

CLASSIC_PAR_MS_PER_TILE = 4000


def deal_layout(layout: Layout, seed: str) -> Setup:
    """A clearable table, decided by the shape and the seed alone. Raises `BadSetup`."""
    chance = SeededRandom(seed)
    line = lifting_order(layout, layout.full, chance)
    if line is None:
        raise BadSetup("The layout cannot be cleared: no way was found to lift it in free pairs.")
    one_set = [face for four in chance.shuffled(FOURS) for face in four]
    tiles = list(islice(cycle(one_set), len(layout.places)))
    return setup_of(layout, _laid_along(line, tiles, chance), CLASSIC_PAR_MS_PER_TILE)


def dealt_in_fours(
    layout: Layout, pairs: Sequence[Pair], fours: int, chance: SeededRandom
) -> Position:
    """The first pairs share faces, two by two, to make that many fours. The rest have their own."""
    groups = [chance.shuffled(four) for four in chance.shuffled(FOURS)]
    tiles = [
        face for number, four in enumerate(groups) for face in four[: 4 if number < fours else 2]
    ]
    places = [index for pair in pairs for index in pair]
    faces = tuple(face for _, face in sorted(zip(places, tiles, strict=False)))
    return Position(layout, faces, layout.full)


def redeal(position: Position, seed: str) -> tuple[Sequence[Tile], Sequence[Pair]] | None:
    """The remaining tiles, anew over the occupied places, and a line that clears them."""
    chance = SeededRandom(seed)
    line = lifting_order(position.layout, position.present, chance)
    return None if line is None else (_laid_along(line, position.remaining_faces(), chance), line)


def _laid_along(line: Sequence[Pair], tiles: Iterable[Tile], chance: SeededRandom) -> list[Tile]:
    """The faces of the line's places, in the order of the places."""
    grouped = sorted(chance.shuffled(tiles), key=GROUP_OF.__getitem__)
    places = [index for pair in chance.shuffled(line) for index in pair]
    return [face for _, face in sorted(zip(places, grouped, strict=True))]
