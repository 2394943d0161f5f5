"""How moves are spelt, and which are open to a seat."""

from collections.abc import Sequence

from mahjong_engine.errors import MalformedMove
from mahjong_engine.game import Seat
from mahjong_engine.table.groups import CHOW_FROM, CHOWS_WITH, Group, in_order, without
from mahjong_engine.table.ruleset import SEATS, HandScore, RuleSet, WinningTile
from mahjong_engine.table.state import TableState
from mahjong_engine.tiles import FACES, Tile

PASS, PUNG, WIN = "pass", "pung", "win"
CLOSE = "close"
"""The server's own move: the tile on offer has been open for long enough."""

_SPELLINGS = frozenset(
    [PASS, PUNG, WIN, CLOSE]
    + [f"{verb} {face}" for verb in ("discard", "kong") for face in FACES]
    + [f"chow {lowest}" for lowest in CHOW_FROM]
)


def parse_move(move: str) -> tuple[str, Tile]:
    """The verb, and the tile if the move names one.

    >>> parse_move("chow 3m"), parse_move("pass")
    (('chow', '3m'), ('pass', ''))
    """
    if move not in _SPELLINGS:
        raise MalformedMove("A move is like: discard 5m, chow 3m, pung, kong 5p, win or pass.")
    verb, _, tile = move.partition(" ")
    return verb, tile


def claimed_meld(move: str, offer: Tile) -> Group:
    """The meld that a chow, pung or kong makes with a discard."""
    verb, lowest = parse_move(move)
    if verb == "chow":
        return Group("chow", CHOW_FROM[lowest], is_concealed=False)
    if verb == PUNG:
        return Group("pung", (offer,) * 3, is_concealed=False)
    return Group("kong", (offer,) * 4, is_concealed=False)


def legal_moves(rules: RuleSet, state: TableState, seat: Seat) -> list[str]:
    if seat not in SEATS or state.is_over:
        return []
    if state.offer is None:
        return _turn_moves(rules, state) if seat == state.turn else []
    if seat == state.turn or state.answers[seat]:
        return []
    claims = [WIN] if worth_of(rules, state, seat) else []
    if state.phase == "claims":
        is_next = seat == (state.turn + 1) % 4
        claims += _meld_claims(state.players[seat].hand, state.offer, state.gold, is_next)
    return [*claims, PASS] if claims or rules.open_ms is None else []


def finish_of(state: TableState, seat: Seat) -> WinningTile:
    """How `seat` would be winning now: on the tile on offer, or else on its own."""
    if state.offer is None:
        is_opening = not state.discards_made and not state.players[seat].melds
        tile = state.drawn or state.players[seat].hand[-1]
        return WinningTile(tile, state.drawn_from, not state.wall, is_opening)
    if state.phase == "robbing":
        return WinningTile(state.offer, "robbed")
    return WinningTile(state.offer, "discard", not state.wall, state.discards_made == 1)


def worth_of(rules: RuleSet, state: TableState, seat: Seat) -> HandScore | None:
    holding = state.holding(seat)
    if state.offer:
        holding = holding._replace(hand=in_order((*holding.hand, state.offer)))
    return rules.worth(holding, finish_of(state, seat))


def _turn_moves(rules: RuleSet, state: TableState) -> list[str]:
    hand, melds, _, _ = state.players[state.turn]
    faces = [face for face in dict.fromkeys(hand) if face != state.gold]
    discards = [f"discard {face}" for face in faces]
    if state.drawn is None:
        return discards
    pungs = [meld.tiles[0] for meld in melds if meld.kind == "pung"]
    kongs = [f"kong {face}" for face in faces if face in pungs or hand.count(face) == 4]
    return ([WIN] if worth_of(rules, state, state.turn) else []) + kongs + discards


def _meld_claims(hand: Sequence[Tile], offer: Tile, gold: Tile | None, is_next: bool) -> list[str]:
    plain = [tile for tile in hand if tile != gold]
    claims = [f"kong {offer}"] if plain.count(offer) == 3 else []
    if len(plain) <= 2:  # A chow or a pung would leave nothing to discard.
        return claims
    if plain.count(offer) >= 2:
        claims.append(PUNG)
    for chow in CHOWS_WITH[offer] if is_next else ():
        if all(tile in plain for tile in without(chow, [offer])):
            claims.append(f"chow {chow[0]}")
    return claims
