"""The patterns of Hong Kong mahjong, and their faan."""

from collections import Counter
from collections.abc import Iterator, Sequence

from mahjong_engine.table.groups import Reading
from mahjong_engine.table.ruleset import HeldTiles, ScoreLine, WinningTile
from mahjong_engine.tiles import FLOWERS, HONOURS, SEASONS, SUITS, Tile

WIND_TILES, DRAGONS = HONOURS[:4], HONOURS[4:]
TERMINALS = frozenset(f"{rank}{suit}" for suit in SUITS for rank in (1, 9))
ORPHANS = TERMINALS | frozenset(HONOURS)
_GATES = Counter("1112345678999")


def is_thirteen_orphans(hand: Sequence[Tile]) -> bool:
    return len(hand) == 14 and set(hand) == ORPHANS


def patterns(holding: HeldTiles, finish: WinningTile, groups: Reading) -> list[ScoreLine]:
    """Every line that one reading of a complete hand earns."""
    limit = max(_limit_hands(holding, finish, groups), key=lambda line: line.value, default=None)
    tile_patterns = [limit] if limit else _tile_patterns(holding, finish, groups)
    return [*tile_patterns, *_manner(holding, finish), *extras(holding)]


def extras(holding: HeldTiles) -> Iterator[ScoreLine]:
    """The faan for kongs, flowers and seasons, whatever the rest of the hand."""
    kongs = sum(meld.kind == "kong" for meld in holding.melds)
    if kongs and holding.options["house_extras"]:
        yield ScoreLine("Kongs", kongs)
    if not holding.bonus:
        yield ScoreLine("No flowers or seasons", 1)
    for name, four in (("flower", FLOWERS), ("season", SEASONS)):
        if all(tile in holding.bonus for tile in four):
            yield ScoreLine(f"All four {name}s", 2)
        elif four[holding.seat_wind] in holding.bonus:
            yield ScoreLine(f"Own {name}", 1)


def honour_pungs(holding: HeldTiles, pungs: Sequence[Tile]) -> Iterator[ScoreLine]:
    yield from (ScoreLine("Dragon pung", 1) for face in pungs if face in DRAGONS)
    if WIND_TILES[holding.seat_wind] in pungs:
        yield ScoreLine("Seat wind pung", 1)
    if WIND_TILES[holding.round_wind] in pungs:
        yield ScoreLine("Round wind pung", 1)


def pungs_in(groups: Reading) -> list[Tile]:
    return [group.tiles[0] for group in groups if group.kind in ("pung", "kong")]


def _limit_hands(holding: HeldTiles, finish: WinningTile, groups: Reading) -> Iterator[ScoreLine]:
    faces = {tile for group in groups for tile in group.tiles}
    if finish.is_opening:
        tile = "opening hand" if finish.is_self_drawn else "first discard"
        yield ScoreLine(f"Win on the dealer's {tile}", 13)
    if is_thirteen_orphans(holding.hand):
        yield ScoreLine("Thirteen Orphans", 13)
    if set(WIND_TILES) <= set(pungs_in(groups)):
        yield ScoreLine("Great Four Winds", 13)
    if sum(group.kind == "kong" for group in groups) == 4:
        yield ScoreLine("Four Kongs", 13)
    if set(DRAGONS) <= set(pungs_in(groups)) and holding.options["house_extras"]:
        yield ScoreLine("Great Three Dragons", int(holding.options["cap"]))
    if faces <= set(HONOURS):
        yield ScoreLine("All Honours", 10)
    if faces <= TERMINALS:
        yield ScoreLine("All Terminals", 10)
    if len({face[1] for face in faces}) == 1 and Counter(t[0] for t in holding.hand) >= _GATES:
        yield ScoreLine("Nine Gates", 10)


def _tile_patterns(holding: HeldTiles, finish: WinningTile, groups: Reading) -> Iterator[ScoreLine]:
    faces = {tile for group in groups for tile in group.tiles}
    pungs, options = pungs_in(groups), holding.options
    pair = next(group.tiles[0] for group in groups if group.kind == "pair")
    if len({face[1] for face in faces} - {"z"}) == 1:
        yield (
            ScoreLine("Pure One Suit", 7)
            if faces.isdisjoint(HONOURS)
            else ScoreLine("Mixed One Suit", 3)
        )
    if len(pungs) == 4:
        drew_them_all = _is_concealed(holding) and (finish.is_self_drawn or finish.tile == pair)
        yield ScoreLine("Four concealed pungs", 8) if drew_them_all else ScoreLine("All Pungs", 3)
    if not pungs and (pair not in HONOURS or options.get("honour_pair")):
        yield ScoreLine("All Chows", int(options["all_chows"]))
    if faces <= ORPHANS:
        yield ScoreLine("Only terminals and honours", 1)
    if set(WIND_TILES) <= {*pungs, pair}:
        yield ScoreLine("Small Four Winds", 3)
    if set(DRAGONS) <= {*pungs, pair}:
        yield (
            ScoreLine("Small Three Dragons", 5)
            if pair in DRAGONS
            else ScoreLine("Great Three Dragons", 8)
        )
        pungs = [face for face in pungs if face not in DRAGONS]
    yield from honour_pungs(holding, pungs)


def _manner(holding: HeldTiles, finish: WinningTile) -> Iterator[ScoreLine]:
    if finish.is_self_drawn:
        yield ScoreLine("Self-draw", 1)
    if _is_concealed(holding):
        yield ScoreLine("Concealed hand", 1)
    if finish.source == "robbed":
        yield ScoreLine("Robbing a kong", 1)
    if finish.source == "kong":
        yield ScoreLine("Win on a kong's replacement", 1)
    if finish.is_last_tile:
        yield ScoreLine("Last tile", 1)


def _is_concealed(holding: HeldTiles) -> bool:
    return all(meld.is_concealed for meld in holding.melds)
