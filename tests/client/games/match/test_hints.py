import threading

import pygame
import pytest

from mahjong_client.games.match import hints
from mahjong_client.ui.background_tasks import BackgroundTasks
from mahjong_engine.match import MatchState
from mahjong_engine.match.hints import MatchHint, hint_for
from tests.harness.waiting import eventually


@pytest.fixture
def game(game_on_shared_server):
    return game_on_shared_server


def verdict_on(row):
    tiles = row.split()
    state = MatchState((*tiles, *[None] * (35 - len(tiles))), pile=(), is_over=False)
    tasks = BackgroundTasks()
    advising = hints.MatchHints(tasks)
    advising.ask(state)
    return eventually(lambda: tasks.deliver() or advising.verdict(state))


def test_a_hint_leads_to_a_claim_and_play_goes_on_while_it_is_sought(game, monkeypatch):
    may_answer = threading.Event()
    monkeypatch.setattr(hints, "hint_for", lambda *asked: may_answer.wait() and hint_for(*asked))
    game.start_practice("game-0")
    game.press(pygame.K_h)
    game.swap("a1b1")
    assert "1 move" in game.see("Thinking…")
    may_answer.set()
    assert "to a claim" not in game.see("Hint (H)"), "that answer was for another board"

    game.click("Hint (H)")
    game.see("to a claim")
    tiles = game.board.state.tiles_left
    while swaps := game.screen.game_view.hints.swaps_from(game.board.state):
        assert f"{len(swaps)} swap" in game.text()
        game.swap(swaps[0])
    assert game.board.state.tiles_left < tiles
    assert "IN THE PILE" in game.text()


@pytest.mark.parametrize(
    ("row", "verdict"),
    [
        ("1m 3m 2m", "A full clear is proved from here."),
        ("1m 3m 2m 7z", "1 tile can never be claimed. This way leaves no more."),
    ],
)
def test_a_hint_says_what_is_proved(row, verdict):
    assert verdict_on(row) == verdict


def test_a_clear_that_was_not_found_is_not_called_impossible(monkeypatch):
    monkeypatch.setattr(hints, "hint_for", lambda state, _: MatchHint(state, ("c1d1",), 1))
    assert verdict_on("7z 7z 5m 7z 5m 5m 7z").startswith(
        "No full clear found, though one may exist"
    )


def test_a_ranked_run_has_no_hints_but_the_tutorial_does(game):
    game.start_daily()
    game.press(pygame.K_h)
    advising = game.screen.game_view.hints
    assert (advising.is_thinking, advising.swaps_from(game.board.state)) == (False, ())
    assert "Hint" not in game.text()

    game.navigator.open_tutorial()
    game.swap("a1b1")
    game.click("Hint (H)")
    assert game.until(lambda _: game.screen.hints.marked(game.screen.board.state)) in [
        (4, 11),
        (11, 4),
    ]
