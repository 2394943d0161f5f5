"""A discard for a learner, with its reason. It knows only what the seat's view shows."""

from typing import NamedTuple

from mahjong_engine.table.bots import choose
from mahjong_engine.table.distance import distance, useful_tiles
from mahjong_engine.table.game import TableGame
from mahjong_engine.table.groups import CHOW_PARTNERS, without
from mahjong_engine.table.knowledge import holding_in, unseen_in, waits_in
from mahjong_engine.table.moves import WIN, parse_move
from mahjong_engine.table.ruleset import HeldTiles, RuleSet
from mahjong_engine.table.view_types import TableView
from mahjong_engine.tiles import HONOURS, Tile


class Advice(NamedTuple):
    move: str
    tile: Tile
    reason: str


def advise(game: TableGame, view: TableView) -> Advice | None:
    """What an expert bot would discard, or a win. None unless it is this seat's turn."""
    if "you" not in view or view["offer"] or not (moves := view["you"]["moves"]):
        return None
    if WIN in moves:
        return Advice(WIN, view["you"]["drawn"] or view["you"]["hand"][-1], "Your hand is a win.")
    discards = [move for move in moves if parse_move(move)[0] == "discard"]
    view = {**view, "you": {**view["you"], "moves": discards}}
    move = choose(game, view, "expert", "advice")
    tile = parse_move(move)[1]
    if move == choose(game, view, "expert", "advice", may_defend=False):
        reason = _why_spare(game.rules, holding_in(view), tile)
    else:
        reason = "Another player shows a big hand, and this is less likely to complete it."
    return Advice(move, tile, f"{reason} {_outlook(game.rules, view, tile)}")


def _why_spare(rules: RuleSet, holding: HeldTiles, tile: Tile) -> str:
    sets, rest = rules.sets - len(holding.melds), without(holding.hand, [tile])
    if distance(rest, sets, holding.gold) > max(1, distance(holding.hand, sets, holding.gold)):
        return "It slows you down, but gives a better chance of a hand that can win."
    neighbours = {each for pair in CHOW_PARTNERS[tile] for each in pair} - {holding.gold}
    if tile in rest or neighbours.intersection(rest):
        return "Your other tiles make better sets without it."
    if tile in HONOURS:
        return "A lone wind or dragon can never join a chow."
    return "It is near none of your other tiles."


def _outlook(rules: RuleSet, view: TableView, discard: Tile) -> str:
    if waits := waits_in(rules, view, discard):
        if not (winning := [wait["unseen"] for wait in waits if wait["wins_self_drawn"]]):
            return f"You would be one tile away, but still need more {rules.unit}."
        return f"You would be one tile away, with {sum(winning)} unseen to win on."
    holding, unseen = holding_in(view), unseen_in(rules, view)
    sets, rest = rules.sets - len(holding.melds), without(holding.hand, [discard])
    helping = sum(unseen[tile] for tile in useful_tiles(rest, sets, holding.gold))
    helping += unseen[holding.gold] if holding.gold else 0
    lacking = max(2, distance(rest, sets, holding.gold))
    return f"You would be {lacking} tiles away, with {helping} unseen that help."
