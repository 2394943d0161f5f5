"""Sealed Bids: three seats hold hidden cards and all choose at once. The highest takes a point."""

from typing import NamedTuple

from mahjong_engine import IllegalMove, MalformedMove
from mahjong_engine.tiles import shuffled

CARDS = [f"{rank}m" for rank in range(1, 10)]


class Table(NamedTuple):
    hands: tuple
    bids: tuple = (None, None, None)
    points: tuple = (0, 0, 0)


def replaced(items, index, item):
    return (*items[:index], item, *items[index + 1 :])


class SealedBids:
    name = "sealed-bids"
    title = "Sealed Bids"
    rules_version = 1
    seats = 3

    def deal(self, seed):
        return {"cards": list(shuffled(CARDS, seed))}

    def start(self, setup):
        return Table(tuple(frozenset(setup["cards"][seat::3]) for seat in range(3)))

    def to_act(self, state):
        return frozenset(s for s in range(3) if state.hands[s] and not state.bids[s])

    def legal_moves(self, state, seat):
        cards = state.hands[seat] if seat in self.to_act(state) else ()
        return [f"bid {card}" for card in sorted(cards)]

    def play(self, state, seat, move):
        card = move.removeprefix("bid ")
        if card not in CARDS:
            raise MalformedMove("A move is 'bid' and a card.")
        if move not in self.legal_moves(state, seat):
            raise IllegalMove("That seat cannot bid that card now.")
        hands = replaced(state.hands, seat, state.hands[seat] - {card})
        bids = replaced(state.bids, seat, card)
        if not all(bids):
            return Table(hands, bids, state.points)
        winner = bids.index(max(bids))
        return Table(hands, points=replaced(state.points, winner, state.points[winner] + 1))

    def view(self, state, seat):
        view = {"points": list(state.points), "has_bid": [bool(bid) for bid in state.bids]}
        if seat is not None:
            view |= {"hand": sorted(state.hands[seat]), "bid": state.bids[seat]}
        return view
