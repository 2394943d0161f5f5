"""The kinds of hand by which a bot can reach the minimum faan."""

from mahjong_engine.table.hong_kong.patterns import extras, honour_pungs, pungs_in
from mahjong_engine.table.ruleset import HeldTiles, TargetHand
from mahjong_engine.tiles import HONOURS, SUITED, SUITS

_SUITED = frozenset(SUITED)
_MIXED_SUITS = [frozenset(HONOURS).union(f for f in SUITED if f[1] == suit) for suit in SUITS]


def aims(holding: HeldTiles) -> list[TargetHand]:
    """Target hands that reach the minimum with the faan already held. The last is a fallback."""
    pungs = pungs_in(holding.melds)
    in_hand = [face for face in HONOURS if holding.hand.count(face) >= 3]
    certain = sum(line.value for line in (*extras(holding), *honour_pungs(holding, pungs)))
    lacking = int(holding.options["minimum_faan"]) - certain
    if lacking <= 0:
        return [TargetHand()]
    is_concealed = all(meld.is_concealed for meld in holding.melds)
    found = []
    if is_concealed and lacking == 1:
        found.append(TargetHand(stays_concealed=True, handicap=0.3))
    if lacking <= 1 + is_concealed:  # A self-draw would do.
        found.append(TargetHand(stays_concealed=lacking > 1, handicap=1.4))
    if not pungs and lacking <= int(holding.options["all_chows"]) + is_concealed:
        found.append(TargetHand(faces=_SUITED, handicap=0.6))
    for face in HONOURS:
        others = [other for other in in_hand if other != face]
        faan = sum(line.value for line in honour_pungs(holding, [face, *others]))
        if holding.hand.count(face) >= 2 and faan + is_concealed >= lacking and faan:
            found.append(TargetHand(pung_of=face, stays_concealed=faan < lacking, handicap=0.1))
    if len(pungs) == len(holding.melds):
        found.append(TargetHand(pungs_only=True, handicap=0.5))
    for faces in _MIXED_SUITS:
        if all(meld.tiles[0] in faces for meld in holding.melds):
            found.append(TargetHand(faces=faces, handicap=0.3))
    return [*found, TargetHand(handicap=8)]
