"""The steps that need no move: the deal, draws, bonus tiles, the Gold and the end of a hand."""

from dataclasses import replace

from mahjong_engine.game import Seat, Setup
from mahjong_engine.table.groups import in_order
from mahjong_engine.table.moves import finish_of
from mahjong_engine.table.options import checked
from mahjong_engine.table.ruleset import SEATS, RuleSet, TileSource, WinningTile
from mahjong_engine.table.state import Event, SeatTiles, TableState, Win, seats_from
from mahjong_engine.tiles import Tile


def dealt(rules: RuleSet, setup: Setup) -> TableState:
    """The position in which the dealer is to move, unless a hand has won at once."""
    wall, dealer = list(setup["wall"]), setup["dealer"]
    taken: dict[Seat, list[Tile]] = {}
    for seat in seats_from(dealer):
        size = 3 * rules.sets + 1 + (seat == dealer)
        taken[seat], wall = wall[:size], wall[size:]
    events: list[Event] = []
    hands, bonus = {}, {}
    for seat, tiles in taken.items():
        hands[seat] = [tile for tile in tiles if tile not in rules.bonus_faces]
        bonus[seat] = [tile for tile in tiles if tile in rules.bonus_faces]
        while len(hands[seat]) < len(tiles):
            (bonus if wall[-1] in rules.bonus_faces else hands)[seat].append(wall.pop())
    gold = None
    if rules.has_gold:
        while (gold := wall.pop()) in rules.bonus_faces:
            bonus[dealer].append(gold)
    events += [Event("bonus", seat, tuple(tiles)) for seat, tiles in bonus.items() if tiles]
    events += [Event("gold", None, (gold,))] if gold else []
    state = TableState(
        options=checked(rules.options, setup["options"]),
        hand_number=setup["hand_number"],
        dealer=dealer,
        round_wind=setup["round_wind"],
        streak=setup["streak"],
        opening_scores=tuple(setup["scores"]),
        wall=tuple(wall),
        players=tuple(SeatTiles(in_order(hands[seat]), bonus=tuple(bonus[seat])) for seat in SEATS),
        turn=dealer,
        gold=gold,
        drawn=hands[dealer][-1],
        events=tuple(events),
    )
    for seat, hand in hands.items():
        if gold and rules.wins_at_once(hand, gold):
            return won(rules, state, seat, WinningTile(gold, "wall"))
    return state


def drawn(rules: RuleSet, state: TableState, seat: Seat, source: TileSource) -> TableState:
    """`seat` takes a tile, from the far end for a kong, and replaces any bonus tiles."""
    wall, tile = list(state.wall), None
    bonus: list[Tile] = []
    while wall and tile is None:
        taken = wall.pop() if source == "kong" or bonus else wall.pop(0)
        if taken in rules.bonus_faces:
            bonus.append(taken)
        else:
            tile = taken
    player = state.players[seat]
    hand = in_order((*player.hand, tile)) if tile else player.hand
    player = player._replace(hand=hand, bonus=(*player.bonus, *bonus))
    state = replace(
        state.with_player(seat, player, *([Event("bonus", seat, tuple(bonus))] if bonus else [])),
        wall=tuple(wall),
        turn=seat,
        drawn=tile,
        drawn_from="wall" if bonus else source,
    )
    if tile is None:
        return replace(state, phase="over", events=(*state.events, Event("drawn", None)))
    if rules.wins_at_once(hand, state.gold):
        return won(rules, state, seat, finish_of(state, seat))
    return state


def won(rules: RuleSet, state: TableState, winner: Seat, finish: WinningTile) -> TableState:
    """The end of a hand whose winner already holds the winning tile."""
    worth = rules.worth(state.holding(winner), finish)
    assert worth is not None
    discarder = None if finish.is_self_drawn else state.turn
    debts = rules.debts(worth.total, seats_from(winner)[1:], discarder)
    payments = tuple(sum(debts.values()) if s == winner else -debts.get(s, 0) for s in SEATS)
    return replace(
        state,
        phase="over",
        turn=winner,
        drawn=None,
        win=Win(winner, discarder, finish, worth, payments),
        events=(*state.events, Event("win", winner, (finish.tile,))),
    )
