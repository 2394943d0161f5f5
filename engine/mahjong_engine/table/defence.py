"""What each discard risks against the big hands that other seats show."""

from collections import defaultdict
from collections.abc import Mapping

from mahjong_engine.table.groups import CHOW_PARTNERS
from mahjong_engine.table.knowledge import shown_by
from mahjong_engine.table.ruleset import RuleSet, Threat
from mahjong_engine.table.view_types import SeatView, TableView
from mahjong_engine.tiles import FACES, SUITED, Tile

_FACES_WAITED_ON = 1.7
_READY_BY_SETS_HIDDEN = (1, 0.65, 0.35, 0.15, 0.08, 0.05)
"""The chance that a seat is one tile from a win, once it has made `_USUAL_DISCARDS`."""
_USUAL_DISCARDS = 9
_THROWN_BY_THE_SEAT = 0.15
_JUST_LET_PASS = 0.15
_THROWING_ITS_SUIT = 0.15


def risks_in(rules: RuleSet, view: TableView, unseen: Mapping[Tile, int]) -> dict[Tile, float]:
    """The points that discarding each face can be expected to lose. Empty if no big hand shows."""
    risks: defaultdict[Tile, float] = defaultdict(float)
    latest = {seat["discards"][-1] for seat in view["seats"] if seat["discards"]}
    for number, seat in enumerate(view["seats"]):
        if number == view["you"]["seat"]:
            continue
        for threat in rules.threats(shown_by(view, seat)):
            at_stake = threat.cost * _likelihood(threat, seat) * _chance_of_being_ready(rules, seat)
            weights = {
                face: _ways_to_wait(threat, face, unseen)
                * (_THROWN_BY_THE_SEAT if face in seat["discards"] else 1)
                * (_JUST_LET_PASS if face in latest else 1)
                for face in FACES
                if threat.faces is None or face in threat.faces
            }
            total = max(1, sum(weights.values()))
            for face, weight in weights.items():
                risks[face] += at_stake * min(1, _FACES_WAITED_ON * weight / total)
    return dict(risks)


def _likelihood(threat: Threat, seat: SeatView) -> float:
    """A seat that keeps throwing a suit is seldom collecting it."""
    thrown = sum(tile in (threat.faces or ()) and tile in SUITED for tile in seat["discards"][-5:])
    return threat.likelihood * (_THROWING_ITS_SUIT if thrown > 1 else 1)


def _chance_of_being_ready(rules: RuleSet, seat: SeatView) -> float:
    usual = _READY_BY_SETS_HIDDEN[rules.sets - len(seat["melds"])]
    lateness = (len(seat["discards"]) + 1) / (_USUAL_DISCARDS + 1)
    return float(1 - (1 - usual) ** lateness)


def _ways_to_wait(threat: Threat, face: Tile, unseen: Mapping[Tile, int]) -> int:
    """The choices of unseen tiles that would wait on this face: for a pair, a pung or a chow."""
    ways = unseen[face] ** 2
    if not threat.pungs_only:
        ways += sum(unseen[one] * unseen[other] for one, other in CHOW_PARTNERS[face])
    return ways
