"""The page's rules of Match, held to the engine's, move by move."""

import json
import shutil
import subprocess
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from mahjong_engine import MoveError
from mahjong_engine.match.careless import careless_moves
from mahjong_engine.match.game import Match
from mahjong_engine.match.solver.playouts import playout
from mahjong_engine.match.solver.position import SearchPosition
from mahjong_engine.match.solver.solving import moves_of
from mahjong_engine.match.sprint import Sprint
from mahjong_engine.tiles import shuffled
from tests.harness.rules import SmallMatch
from tests.harness.waiting import missing

PLAYER = Path(__file__).with_name("replay_rules.mjs")
MALFORMED = ["", "a1", "a1a1", "a0a1", "j1j2", "a1b1c1", "A1B1", "resign"]


def account(state):
    rounds = [each for each in state.rounds if any(each)]
    board = "".join(face or "--" for face in state.board)
    return [board, len(state.pile), state.tiles_left, state.is_over, rounds]


def stray_move(state, random):
    """Any two cells, two that touch, or no move at all."""
    grid = state.grid
    first = random.choice(grid.cells)
    second = random.choice(grid.neighbours[first] if random.random() < 0.7 else grid.cells)
    return grid.swap_text(first, second) if random.random() < 0.95 else random.choice(MALFORMED)


def played(game, seed):
    """A whole game with stray moves in it, and the engine's account of each move."""
    random, deal = Random(seed), {"deck": list(shuffled(game.format.deck, seed))}
    state = game.start(deal)
    moves, accounts, plan = [], [account(state)], None
    while not (state.is_over and accounts[-1] is None):
        is_stray = state.is_over or random.random() < (0.015 if state.pile else 0.2)
        if not (is_stray or plan):
            route, _ = playout(SearchPosition.of(state), random)
            plan = list(moves_of(state.grid, route) or careless_moves(state))
        move = stray_move(state, random) if is_stray else plan.pop(0)
        moves.append(move)
        try:
            state = state.play(move)
            accounts.append(account(state))
            plan = None if is_stray else plan
        except MoveError:
            accounts.append(None)
    return {"spec": game.board_spec, "deal": deal, "moves": moves}, accounts


def compare(game, count):
    if not (node := shutil.which("node")):
        missing("node is not on the PATH, so the page's rules cannot be run")
    games = [played(game, f"page-{number}") for number in range(count)]
    asked = "\n".join(json.dumps(given) for given, _ in games)
    answered = subprocess.run(
        [node, PLAYER], input=asked, capture_output=True, text=True, check=True
    ).stdout.splitlines()
    seen = Counter()
    for number, ((given, accounts), line) in enumerate(zip(games, answered, strict=True)):
        steps = ["deal", *given["moves"]], json.loads(json.dumps(accounts)), json.loads(line)
        for index, (move, engines, pages) in enumerate(zip(*steps, strict=True)):
            assert pages == engines, f"page-{number}, move {index}: {move}"
            rounds = engines[-1] if engines else []
            seen.update(name for *_, claims in rounds for name, _ in claims)
            seen.update(refusal=not engines, cascade=len(rounds) > 2)
            seen.update(slide=bool(rounds and rounds[0][0]), goal=bool(engines and not engines[2]))
    return set(+seen)


@pytest.mark.parametrize("count", [10, pytest.param(1_000, marks=pytest.mark.slow)])
def test_the_pages_rules_agree_with_the_engines(count):
    assert compare(Match(), count) >= {"chow", "pong", "refusal", "cascade", "slide"}


@pytest.mark.parametrize("count", [20, pytest.param(1_000, marks=pytest.mark.slow)])
def test_they_agree_on_sprint(count):
    assert compare(Sprint(), count) >= {"chow", "pong", "refusal", "cascade", "goal"}


def test_they_agree_on_another_size_deck_and_goal():
    assert "goal" in compare(SmallMatch(), 30)
