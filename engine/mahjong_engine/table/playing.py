"""What each move does."""

from dataclasses import replace

from mahjong_engine.errors import IllegalMove
from mahjong_engine.game import Seat
from mahjong_engine.table.automatic_steps import drawn, won
from mahjong_engine.table.groups import Group, in_order, without
from mahjong_engine.table.moves import (
    CLOSE,
    PASS,
    PUNG,
    WIN,
    claimed_meld,
    finish_of,
    legal_moves,
    parse_move,
)
from mahjong_engine.table.ruleset import SEATS, RuleSet
from mahjong_engine.table.state import NO_ANSWERS, Event, SeatTile, TableState, seats_from
from mahjong_engine.tiles import Tile

_PRIORITY = (WIN, "kong", PUNG, "chow", PASS)


def played(rules: RuleSet, state: TableState, actor: Seat | None, move: str) -> TableState:
    verb, tile = parse_move(move)
    if actor is None:
        if move != CLOSE or not is_waiting_for_the_server(rules, state):
            raise IllegalMove("The server has no such move to make now.")
        return _settled_if_ready(rules, replace(state, has_been_open_long_enough=True))
    if move not in (moves := legal_moves(rules, state, actor)):
        raise IllegalMove(_objection(state, actor, move, moves))
    if state.offer:
        answers = tuple(move if seat == actor else state.answers[seat] for seat in SEATS)
        return _settled_if_ready(rules, replace(state, answers=answers))
    state = replace(state, prompt=state.prompt + 1)
    if verb == WIN:
        return won(rules, state, actor, finish_of(state, actor))
    return _discarded(state, tile) if verb == "discard" else _declared_kong(rules, state, tile)


def is_waiting_for_the_server(rules: RuleSet, state: TableState) -> bool:
    return bool(state.offer and rules.open_ms and not state.has_been_open_long_enough)


def _objection(state: TableState, seat: Seat, move: str, moves: list[str]) -> str:
    """Why the move is refused, in words that reveal nothing hidden from `seat`."""
    if state.is_over:
        return "The hand is over."
    if seat in SEATS and state.answers[seat]:
        return "You have already answered."
    if not moves:
        return "You have no move to make now."
    if move == f"discard {state.gold}":
        return "A Gold cannot be discarded."
    return f"You cannot play “{move}” now. You can play: {', '.join(moves)}."


def _discarded(state: TableState, tile: Tile) -> TableState:
    seat, player = state.turn, state.players[state.turn]
    player = player._replace(hand=without(player.hand, [tile]), discards=(*player.discards, tile))
    return replace(
        state.with_player(seat, player, Event("discard", seat, (tile,))),
        phase="claims",
        offer=tile,
        drawn=None,
        last_discard=SeatTile(seat, tile),
        discards_made=state.discards_made + 1,
    )


def _declared_kong(rules: RuleSet, state: TableState, tile: Tile) -> TableState:
    seat, player, four = state.turn, state.players[state.turn], (tile,) * 4
    if player.hand.count(tile) == 4:
        melds = (*player.melds, Group("kong", four))
        player = player._replace(hand=without(player.hand, four), melds=melds)
        state = state.with_player(seat, player, Event("concealed-kong", seat))
        return drawn(rules, state, seat, "kong")
    melds = _swapped(player.melds, Group("kong", four, is_concealed=False))
    player = player._replace(hand=without(player.hand, [tile]), melds=melds)
    state = state.with_player(seat, player, Event("kong", seat, four))
    if rules.kongs_can_be_robbed:
        return replace(state, phase="robbing", offer=tile, drawn=None)
    return drawn(rules, state, seat, "kong")


def _swapped(melds: tuple[Group, ...], new: Group) -> tuple[Group, ...]:
    """The melds with a pung turned into its kong, or a kong back into its pung."""
    return tuple(new if meld.tiles[:3] == new.tiles[:3] else meld for meld in melds)


def _settled_if_ready(rules: RuleSet, state: TableState) -> TableState:
    if is_waiting_for_the_server(rules, state) or any(legal_moves(rules, state, s) for s in SEATS):
        return state
    answers = {seat: state.answers[seat] or PASS for seat in seats_from(state.turn)[1:]}
    seat = min(answers, key=lambda seat: _PRIORITY.index(parse_move(answers[seat])[0]))
    move, finish = answers[seat], finish_of(state, seat)
    is_robbing = state.phase == "robbing"
    state = replace(
        state,
        phase="turn",
        prompt=state.prompt + 1,
        offer=None,
        answers=NO_ANSWERS,
        has_been_open_long_enough=False,
    )
    if move == PASS:
        if is_robbing:
            return drawn(rules, state, state.turn, "kong")
        return drawn(rules, state, (state.turn + 1) % 4, "wall")
    state = _handed_over(state, seat, finish.tile, is_robbing)
    if move == WIN:
        return won(rules, state, seat, finish)
    return _melded(rules, state, seat, claimed_meld(move, finish.tile))


def _handed_over(state: TableState, taker: Seat, tile: Tile, is_robbing: bool) -> TableState:
    giver, player = state.players[state.turn], state.players[taker]
    if is_robbing:
        pung = Group("pung", (tile,) * 3, is_concealed=False)
        giver = giver._replace(melds=_swapped(giver.melds, pung))
    else:
        giver = giver._replace(discards=giver.discards[:-1])
        state = replace(state, last_discard=None)
    state = state.with_player(state.turn, giver)
    return state.with_player(taker, player._replace(hand=in_order((*player.hand, tile))))


def _melded(rules: RuleSet, state: TableState, seat: Seat, meld: Group) -> TableState:
    player = state.players[seat]
    player = player._replace(hand=without(player.hand, meld.tiles), melds=(*player.melds, meld))
    assert meld.kind in ("chow", "pung", "kong")
    state = state.with_player(seat, player, Event(meld.kind, seat, meld.tiles))
    return drawn(rules, state, seat, "kong") if meld.kind == "kong" else replace(state, turn=seat)
