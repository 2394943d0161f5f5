"""Bots, which know only what their seat's view shows."""

from collections.abc import Mapping
from math import inf
from random import Random
from typing import NamedTuple

from mahjong_engine.errors import IllegalMove
from mahjong_engine.game import Level
from mahjong_engine.table.defence import risks_in
from mahjong_engine.table.distance import distance
from mahjong_engine.table.estimates import estimated_distance
from mahjong_engine.table.game import TableGame
from mahjong_engine.table.groups import CHOW_PARTNERS, Group, without
from mahjong_engine.table.knowledge import holding_in, unseen_in
from mahjong_engine.table.moves import PASS, WIN, claimed_meld, parse_move
from mahjong_engine.table.ruleset import HeldTiles, RuleSet
from mahjong_engine.table.view_types import TableView
from mahjong_engine.tiles import Tile


class _ErrorRates(NamedTuple):
    misjudgement: float
    """The most by which it may misjudge a discard, in tiles."""
    oversight: float
    """How often it overlooks a chow, pung or kong that it could claim."""


_ERROR_RATES: Mapping[Level, _ErrorRates] = {
    "novice": _ErrorRates(0.7, 0.4),
    "expert": _ErrorRates(1e-6, 0),
}
BOT_LEVELS = tuple(_ERROR_RATES)

_LOST_DRAW = 0.17
"""What a chow or pung must gain, since it takes the place of a draw."""
_EXTRA_DRAW = 0.3
"""What a kong may cost, since it brings a draw and a better score."""
_PER_NEIGHBOUR = 0.001
_POINTS_PER_TILE = 6
"""The expected loss that makes it worth giving up a ready hand."""


def choose(
    game: TableGame, view: TableView, level: Level, seed: str, *, may_defend: bool = True
) -> str:
    """One of the view's legal moves, and the same one for the same arguments.

    An expert avoids feeding a big hand that shows, unless `may_defend` is false.
    """
    if level not in BOT_LEVELS:
        raise ValueError(f"A table's bots are {' or '.join(BOT_LEVELS)}, not {level!r}.")
    moves = view["you"]["moves"] if "you" in view else []
    if not moves:
        raise IllegalMove("This seat has no move to make now.")
    if WIN in moves:
        return WIN
    if len(moves) == 1:
        return moves[0]
    chance = Random(f"{seed}:{view['hand_number']}:{view['prompt']}:{view['you']['seat']}")
    misjudgement, oversight = _ERROR_RATES[level]
    if view["offer"] and chance.random() < oversight:
        return PASS
    bot = _Bot(game.rules, unseen_in(game.rules, view), misjudgement, chance)
    if not view["wall"]:  # A kong would only end the hand.
        moves = [move for move in moves if parse_move(move)[0] != "kong"]
    if view["offer"]:
        return bot.answer(holding_in(view), view["offer"]["tile"], moves)
    risks = risks_in(game.rules, view, bot.unseen) if may_defend and level == "expert" else {}
    return bot.turn(holding_in(view), moves, risks)


class _Bot:
    def __init__(
        self, rules: RuleSet, unseen: Mapping[Tile, int], misjudgement: float, chance: Random
    ) -> None:
        self.rules, self.unseen = rules, unseen
        self.misjudgement, self.chance = misjudgement, chance

    def turn(self, holding: HeldTiles, moves: list[str], risks: Mapping[Tile, float]) -> str:
        # The further a hand is from a win, the less is given up by slowing it.
        lacking = distance(holding.hand, self.rules.sets - len(holding.melds), holding.gold)
        penalties = {
            tile: risk * max(1, lacking) / _POINTS_PER_TILE for tile, risk in risks.items()
        }
        cost, tile = self._best_discard(holding, penalties=penalties)
        for move in moves:
            verb, face = parse_move(move)
            if verb == "kong" and self._cost(_after_kong(holding, face)) < cost + _EXTRA_DRAW:
                return move
        return f"discard {tile}"

    def answer(self, holding: HeldTiles, offer: Tile, moves: list[str]) -> str:
        best, least = PASS, self._cost(holding)
        for move in without(moves, [PASS]):
            meld = claimed_meld(move, offer)
            hand = without((*holding.hand, offer), meld.tiles)
            after = holding._replace(hand=hand, melds=(*holding.melds, meld))
            if meld.kind == "kong":
                cost = self._cost(after) - _EXTRA_DRAW
            else:
                cost = self._best_discard(after, least - _LOST_DRAW)[0] + _LOST_DRAW
            if cost < least:
                best, least = move, cost
        return best

    def _cost(self, holding: HeldTiles, bound: float = inf) -> float:
        return estimated_distance(self.rules, holding, self.unseen, bound)

    def _best_discard(
        self, holding: HeldTiles, bound: float = inf, penalties: Mapping[Tile, float] = {}
    ) -> tuple[float, Tile | None]:
        """The cost of the hand after its best discard, if one brings it under `bound`."""
        best, least = None, inf
        # The loneliest tile is likeliest to be best, and then rules most others out cheaply.
        faces = [face for face in dict.fromkeys(holding.hand) if face != holding.gold]
        for promise, tile in sorted((self._joining_chance(holding, face), face) for face in faces):
            after = holding._replace(hand=without(holding.hand, [tile]))
            cost = self._cost(after, min(least, bound)) + _PER_NEIGHBOUR * promise
            cost += self.misjudgement * self.chance.random() + penalties.get(tile, 0)
            if cost < least:
                best, least = tile, cost
        return least, best

    def _joining_chance(self, holding: HeldTiles, tile: Tile) -> int:
        """How well a tile might join others later. It settles close choices."""
        promise = self.unseen[tile] * holding.hand.count(tile)
        for partners in CHOW_PARTNERS[tile]:
            promise += min(4 if t in holding.hand else self.unseen[t] for t in partners)
            promise += sum(t in holding.hand for t in partners)
        return promise


def _after_kong(holding: HeldTiles, face: Tile) -> HeldTiles:
    """After a concealed or an upgraded kong."""
    hand = tuple(tile for tile in holding.hand if tile != face)
    melds = tuple(meld for meld in holding.melds if meld.tiles != (face,) * 3)
    kong = Group("kong", (face,) * 4, is_concealed=melds == holding.melds)
    return holding._replace(hand=hand, melds=(*melds, kong))
