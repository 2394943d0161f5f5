"""What may be shown of a hand. Whatever is not listed here stays hidden."""

from itertools import pairwise

from mahjong_engine.game import Seat
from mahjong_engine.table.groups import Group
from mahjong_engine.table.moves import legal_moves
from mahjong_engine.table.options import TURN_TIMER
from mahjong_engine.table.ruleset import SEATS, WINDS, RuleSet
from mahjong_engine.table.setups import next_rotation
from mahjong_engine.table.state import TableState
from mahjong_engine.table.view_types import (
    GroupView,
    MeldView,
    OwnView,
    ResultView,
    SeatView,
    TableView,
)

EVENTS_SHOWN = 8


def view_of(rules: RuleSet, state: TableState, seat: Seat | None, reveals: bool) -> TableView:
    last, scores = state.last_discard, state.scores
    first_event = max(0, len(state.events) - EVENTS_SHOWN)
    view: TableView = {
        "game": rules.name,
        "options": dict(state.options),
        "hand_number": state.hand_number,
        "round_wind": WINDS[state.round_wind],
        "dealer": state.dealer,
        "streak": state.streak,
        "phase": state.phase,
        "prompt": state.prompt,
        "turn": state.turn,
        "wall": len(state.wall),
        "gold": state.gold,
        "offer": {"seat": state.turn, "tile": state.offer} if state.offer else None,
        "last_discard": {"seat": last.seat, "tile": last.tile} if last else None,
        "timer_ms": timer_ms(state),
        "seats": [_seat(state, each, scores[each], reveals) for each in SEATS],
        "events": [
            {"number": number, "kind": event.kind, "seat": event.seat, "tiles": list(event.tiles)}
            for number, event in enumerate(state.events[first_event:], first_event + 1)
        ],
        "result": _result(rules, state) if state.is_over else None,
    }
    if seat is not None and seat in SEATS:
        view["you"] = _own(rules, state, seat)
    return view


def timer_ms(state: TableState) -> int | None:
    return 1000 * int(state.options.get(TURN_TIMER.key, 0)) or None


def _group(group: Group, reveals: bool = True) -> GroupView:
    tiles = list(group.tiles) if reveals or not group.is_concealed else []
    return {"kind": group.kind, "tiles": tiles, "concealed": group.is_concealed}


def _melds(state: TableState, seat: Seat, reveals: bool) -> list[MeldView]:
    # Exposed melds lie in the order in which they were claimed, and an upgrade keeps its place.
    claimed = (
        before
        for before, event in pairwise(state.events)
        if event.seat == seat and event.kind in ("chow", "pung", "kong")
        if before.kind == "discard" and before.tiles[0] in event.tiles
    )
    melds: list[MeldView] = []
    for meld in state.players[seat].melds:
        discard = None if meld.is_concealed else next(claimed, None)
        fed_by, fed_tile = (discard.seat, discard.tiles[0]) if discard else (None, None)
        melds.append({**_group(meld, reveals), "fed_by": fed_by, "fed_tile": fed_tile})
    return melds


def _seat(state: TableState, seat: Seat, score: int, reveals: bool) -> SeatView:
    player = state.players[seat]
    return {
        "wind": WINDS[state.wind_of(seat)],
        "score": score,
        "count": len(player.hand),
        "hand": list(player.hand) if reveals else None,
        "melds": _melds(state, seat, reveals),
        "bonus": list(player.bonus),
        "discards": list(player.discards),
    }


def _own(rules: RuleSet, state: TableState, seat: Seat) -> OwnView:
    return {
        "seat": seat,
        "hand": list(state.players[seat].hand),
        "drawn": state.drawn if seat == state.turn else None,
        "melds": _melds(state, seat, reveals=True),
        "moves": legal_moves(rules, state, seat),
        "answer": state.answers[seat],
    }


def _result(rules: RuleSet, state: TableState) -> ResultView:
    win = state.win
    lines = win.worth.lines if win else ()
    return {
        "winner": win.winner if win else None,
        "discarder": win.discarder if win else None,
        "tile": win.finish.tile if win else None,
        "source": win.finish.source if win else None,
        "groups": [_group(group) for group in win.worth.groups] if win else [],
        "lines": [{"label": line.label, "value": line.value} for line in lines],
        "total": win.worth.total if win else 0,
        "unit": rules.unit,
        "payments": list(state.payments),
        "ends_game": next_rotation(state) is None,
    }
