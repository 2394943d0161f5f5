"""The page's rules and prices of solitaire, held to the engine's, move by move."""

import json
import shutil
import subprocess
from pathlib import Path
from random import Random

import pytest

from mahjong_art.solitaire_guide import PAGE
from mahjong_engine import MoveError
from mahjong_engine.solitaire.catalogue import LAYOUTS
from mahjong_engine.solitaire.dealing import deal_layout
from mahjong_engine.solitaire.moves import shuffle_text, take_text
from mahjong_engine.solitaire.prices import hint_price, price_of, shuffle_price, worth
from mahjong_engine.timed import TimedRun
from tests.harness.waiting import missing
from tests.web.solitaire import SOLITAIRE

PLAYER = Path(__file__).with_name("replay_solitaire.mjs")
MOST_MOVES = 120
STRAYS = ["", "take 1", "take 01 2", "take 0 999", "rewind 0", "shuffle", "shuffle 1m", "resume"]


def account(run, ms):
    state, offers = run.state, []
    if not state.is_cleared:
        undo = price_of(state, "undo", ms) if state.can_undo else None
        offers = [hint_price(state, ms), shuffle_price(state, ms), undo]
    table = [list(state.faces), list(state.free), state.tiles_left, len(state.open_pairs)]
    return [*table, run.is_paused, worth(state, ms), offers]


def any_move(run, random):
    state = run.state
    if run.is_paused and random.random() < 0.7:
        return "resume"
    if state.open_pairs and random.random() < 0.8:
        return take_text(*random.choice(state.open_pairs))
    faces, place = state.position.remaining_faces(), random.choice(state.free or [0])
    alike = [other for other, face in enumerate(state.faces) if face == state.faces[place]]
    return random.choice(
        [
            *("undo", "hint", "pause", f"rewind {random.randint(1, 3)}", random.choice(STRAYS)),
            shuffle_text(random.sample(faces, len(faces))),
            take_text(place, random.choice(alike)),
            take_text(place, random.choice(state.free or [0])),
        ]
    )


def played(number):
    random = Random(number)
    deal = deal_layout(LAYOUTS[-number % len(LAYOUTS)], str(number))
    run, moves, accounts = TimedRun.begin(SOLITAIRE, deal), [], []
    while len(moves) < MOST_MOVES and not run.ended:
        move, ms = any_move(run, random), random.randrange(4 * deal["par_ms"])
        moves.append((move, ms))
        try:
            run = run.play(move, 0)
            accounts.append(account(run, ms))
        except MoveError:
            accounts.append(None)
    return {"points": PAGE["points"], "deal": deal, "moves": moves}, accounts


@pytest.mark.parametrize("count", [8, pytest.param(370, marks=pytest.mark.slow)])
def test_the_pages_rules_and_prices_agree_with_the_engines(count):
    if not (node := shutil.which("node")):
        missing("node is not on the PATH, so the page's rules cannot be run")
    games = [played(number) for number in range(count)]
    asked = "\n".join(json.dumps(given) for given, _ in games)
    answered = subprocess.run(
        [node, PLAYER], input=asked, capture_output=True, text=True, check=True
    ).stdout.splitlines()
    seen = set()
    for number, ((given, accounts), line) in enumerate(zip(games, answered, strict=True)):
        for (move, _), engines, pages in zip(
            given["moves"], accounts, json.loads(line), strict=True
        ):
            assert pages == engines, f"game {number}: {move}"
            seen.add(move.split()[0] if engines else "refusal")
    assert seen == {"take", "undo", "hint", "rewind", "shuffle", "pause", "resume", "refusal"}
