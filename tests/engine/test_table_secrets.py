"""What a seat cannot see never changes what it is shown."""

import random
from dataclasses import replace
from itertools import groupby

import pytest

from mahjong_engine import IllegalMove
from mahjong_engine.table import HONG_KONG, TABLE_GAMES, waits
from mahjong_engine.table.groups import in_order
from mahjong_engine.tiles import SUITED
from tests.engine.table_hands import lively_hands, rigged

each_game = pytest.mark.parametrize("game", TABLE_GAMES.values(), ids=TABLE_GAMES)


def with_other_secrets(state, viewer, chance):
    """Another wall, and other hands, concealed kongs and answers for everyone but `viewer`."""
    players, answers = list(state.players), list(state.answers)
    for seat in {0, 1, 2, 3} - {viewer}:
        melds = tuple(
            meld._replace(tiles=(chance.choice(SUITED),) * 4) if meld.is_concealed else meld
            for meld in players[seat].melds
        )
        hand = in_order(chance.choices(SUITED, k=len(players[seat].hand)))
        players[seat] = players[seat]._replace(hand=hand, melds=melds)
        if state.offer and seat != state.turn:
            answers[seat] = chance.choice([None, "pass", "pung", "win"])
    if state.drawn and viewer != state.turn:
        state = replace(state, drawn=chance.choice(players[state.turn].hand))
    wall = tuple(chance.choices(SUITED, k=len(state.wall)))
    return replace(state, wall=wall, players=tuple(players), answers=tuple(answers))


def objection(game, state, seat, move):
    with pytest.raises(IllegalMove) as refusal:
        game.play(state, seat, move)
    return str(refusal.value)


@each_game
def test_changing_what_is_hidden_changes_no_view_and_no_refusal(game):
    chance, met = random.Random(0), set()
    for _, _, states in lively_hands(game):
        for state in states[:-1]:
            viewer = chance.choice([0, 1, 2, 3, None])
            twin = with_other_secrets(state, viewer, chance)
            assert game.view(twin, viewer) == game.view(state, viewer)
            assert game.server_move(twin) == game.server_move(state)
            if viewer is not None and "win" not in game.legal_moves(state, viewer):
                assert objection(game, twin, viewer, "win") == objection(game, state, viewer, "win")
            met |= {state.phase, state.events and state.events[-1].kind}
    assert met >= {"turn", "claims", "chow", "pung", "kong", "concealed-kong"}
    assert ("robbing" in met) == (game is HONG_KONG)


@each_game
def test_a_move_that_leaves_a_tile_on_offer_shows_to_nobody_else(game):
    hidden = 0
    for _, log, states in lively_hands(game):
        for (actor, _), before, after in zip(log, states, states[1:], strict=False):
            if before.offer and after.offer:
                hidden += 1
                for viewer in [None, *{hidden % 4} - {actor}]:
                    assert game.view(after, viewer) == game.view(before, viewer)
    assert hidden > 20


@each_game
@pytest.mark.parametrize("viewer", [0, 3, None])
def test_a_claim_that_is_declined_or_outranked_leaves_no_trace(game, viewer):
    def seen(hand, answer):
        start = rigged(game, {0: "5m", 1: "1m", 2: "55m"})
        player = start.players[1]
        spare = ("1p",) * (len(player.hand) - 2)
        states = [start.with_player(1, player._replace(hand=(*hand, *spare)))]
        for actor, move in [(0, "discard 5m"), (1, answer), (3, "pass"), (2, "pung")]:
            if move in game.legal_moves(states[-1], actor):
                states.append(game.play(states[-1], actor, move))
        if game.server_move(states[-1]):
            states.append(game.play(states[-1], None, "close"))
        assert states[-1].turn == 2
        return [view for view, _ in groupby(game.view(state, viewer) for state in states)]

    assert seen(["1m", "9m"], "pass") == seen(["4m", "6m"], "pass") == seen(["4m", "6m"], "chow 4m")


@each_game
def test_a_seat_sees_its_own_hand_and_everyone_sees_all_hands_at_the_end(game):
    for _, _, states in lively_hands(game):
        first, last = states[0], states[-1]
        hands = [list(player.hand) for player in first.players]
        assert [game.view(first, seat)["you"]["hand"] for seat in range(4)] == hands
        assert [seat["hand"] for seat in game.revealed_view(first)["seats"]] == hands
        final = game.view(last, None)
        assert [tuple(seat["hand"]) for seat in final["seats"]] == [p.hand for p in last.players]
        assert all(meld["tiles"] for seat in final["seats"] for meld in seat["melds"])
        assert waits(game.view(last, 0)) == []


@each_game
@pytest.mark.parametrize("seat", [-1, 4])
def test_a_seat_that_does_not_exist_sees_what_a_spectator_does(game, seat):
    state = rigged(game, {})
    assert game.view(state, seat) == game.view(state, None)
