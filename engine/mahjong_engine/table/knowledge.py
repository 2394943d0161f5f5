"""What a seat can work out from its own view."""

from collections import Counter

from mahjong_engine.table.distance import distance, is_complete, useful_tiles
from mahjong_engine.table.groups import Group, in_order, without
from mahjong_engine.table.ruleset import WINDS, HeldTiles, RuleSet, WinningTile
from mahjong_engine.table.view_types import MeldView, SeatView, TableView, Wait
from mahjong_engine.tiles import FACES, Tile


def holding_in(view: TableView) -> HeldTiles:
    you = view["you"]
    return _holding(view, view["seats"][you["seat"]], you["hand"], you["melds"])


def shown_by(view: TableView, seat: SeatView) -> HeldTiles:
    """A seat's face-up tiles. A concealed kong is there, with no tiles."""
    return _holding(view, seat, [], seat["melds"])


def _holding(view: TableView, seat: SeatView, hand: list[Tile], melds: list[MeldView]) -> HeldTiles:
    return HeldTiles(
        hand=tuple(hand),
        melds=tuple(Group(m["kind"], tuple(m["tiles"]), m["concealed"]) for m in melds),
        bonus=tuple(seat["bonus"]),
        gold=view["gold"],
        seat_wind=WINDS.index(seat["wind"]),
        round_wind=WINDS.index(view["round_wind"]),
        options=view["options"],
    )


def unseen_in(rules: RuleSet, view: TableView) -> dict[Tile, int]:
    """How many of each face may be in the wall, or hidden in another seat's tiles."""
    you = view["you"]
    seen = you["hand"] + ([view["gold"]] if view["gold"] else [])
    for number, seat in enumerate(view["seats"]):
        seen += seat["discards"]
        for meld in you["melds"] if number == you["seat"] else seat["melds"]:
            seen += meld["tiles"]
    counts = Counter(seen)
    return {face: 0 if face in rules.bonus_faces else 4 - counts.get(face, 0) for face in FACES}


def waits_in(rules: RuleSet, view: TableView, discard: Tile | None) -> list[Wait]:
    if "you" not in view or view["phase"] == "over":
        return []
    holding = holding_in(view)
    if len(holding.hand) % 3 == 2:
        discard = discard or view["you"]["drawn"]
        if discard is None or discard not in holding.hand or discard == holding.gold:
            return []
        holding = holding._replace(hand=without(holding.hand, [discard]))
    if not (faces := _possible_waits(rules, holding)):
        return []
    unseen = unseen_in(rules, view)
    return [wait for face in faces if (wait := wait_on(rules, holding, face, unseen[face]))]


def _possible_waits(rules: RuleSet, holding: HeldTiles) -> list[Tile]:
    """The faces that are worth scoring. For most hands there are none."""
    hand, gold, sets = holding.hand, holding.gold, len(holding.hand) // 3
    faces = set(rules.irregular_waits(hand, gold))
    if distance(hand, sets, gold) == 1:
        faces.update(useful_tiles(hand, sets, gold), [gold] if gold else [])
    own = [*hand, *(tile for meld in holding.melds for tile in meld.tiles)]
    return [face for face in in_order(faces - rules.bonus_faces) if own.count(face) < 4]


def wait_on(rules: RuleSet, holding: HeldTiles, tile: Tile, unseen: int) -> Wait | None:
    """What this tile would do for a hand that is one short, or None if it would not finish it."""
    full = holding._replace(hand=in_order((*holding.hand, tile)))
    self_drawn = rules.worth(full, WinningTile(tile, "wall")) is not None
    if not self_drawn and not is_complete(full.hand, full.gold):
        return None
    on_discard = tile != full.gold and rules.worth(full, WinningTile(tile, "discard")) is not None
    return {
        "tile": tile,
        "unseen": unseen,
        "wins_on_discard": on_discard,
        "wins_self_drawn": self_drawn,
    }
