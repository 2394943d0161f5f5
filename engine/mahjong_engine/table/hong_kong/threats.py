"""The big hands that another seat's face-up tiles point to."""

from collections.abc import Iterator

from mahjong_engine.table.hong_kong.patterns import extras, honour_pungs, pungs_in
from mahjong_engine.table.hong_kong.scoring import VALUES
from mahjong_engine.table.ruleset import HeldTiles, Threat
from mahjong_engine.tiles import HONOURS, SUITED

_BIG_HAND = 2 * VALUES[4]
_ODDS_BY_MELDS = (0, 0, 0.2, 0.9, 2.5)
"""Of a pattern that all of a seat's melds suit, against an ordinary hand that can already win."""
_ORDINARY_ODDS_BY_FAAN_LACKING = (1, 0.6, 0.2, 0.05)


def threats(shown: HeldTiles) -> list[Threat]:
    """None unless one is big. The rest then count too: a tile safe from one may feed another."""
    hands = list(_hands_with_odds(shown))
    if all(hand.cost < _BIG_HAND for hand in hands):
        return []
    total = sum(hand.likelihood for hand in hands)
    return [hand._replace(likelihood=hand.likelihood / total) for hand in hands]


def _hands_with_odds(shown: HeldTiles) -> Iterator[Threat]:
    melds = [meld for meld in shown.melds if meld.tiles]
    pungs, odds = pungs_in(tuple(melds)), _ODDS_BY_MELDS[len(melds)]
    faan = sum(line.value for line in (*extras(shown), *honour_pungs(shown, pungs)))
    suits = {meld.tiles[0][1] for meld in melds} - {"z"}
    if odds and len(suits) == 1:
        faces = frozenset(HONOURS).union(face for face in SUITED if face[1] in suits)
        may_be_pure = not any(face in HONOURS for face in pungs)
        # Halfway between Mixed and Pure, while it may be either.
        yield Threat(_cost(shown, faan + (5 if may_be_pure else 3)), odds, faces)
    if odds and len(pungs) == len(melds):
        yield Threat(_cost(shown, faan + 3), odds, pungs_only=True)
    lacking = max(0, int(shown.options["minimum_faan"]) - faan)
    yield Threat(_cost(shown, faan + lacking), _ORDINARY_ODDS_BY_FAAN_LACKING[lacking])


def _cost(shown: HeldTiles, faan: int) -> int:
    automatic = int(shown.options["minimum_faan"]) if shown.options["automatic_faan"] else 0
    return 2 * VALUES[min(faan + automatic, int(shown.options["cap"]))]
