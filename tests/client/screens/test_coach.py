import pygame
import pytest

from mahjong_client.api import Client
from mahjong_client.screens.coach.chart import PLOT
from mahjong_engine.match import MatchState
from mahjong_protocol.problems import Code
from tests.harness.servers import HOUR, ThreadServer
from tests.harness.wire import moves_to_finish


@pytest.fixture
def server(sqlite_url, clock, running):
    return running(ThreadServer(clock, database_url=sqlite_url, review_rate=0))


def test_the_coach_shows_each_moment_on_its_board_and_opens_practice_there(game, server, clock):
    player = server.join("West")
    run = player.daily()
    player.play(run, clock, 8_000)
    clock.advance(24 * HOUR)
    moves, advice = moves_to_finish(run), server.get(f"/runs/{run['id']}/coaching").json()
    game.navigator.open_replay(run["id"])
    game.click("Coach")
    assert "Par at this speed" in game.see(f"par leaves no tile in {advice['par']}")

    game.click("Before move 2")
    game.see("The clock ran for 8 s before this move.")
    game.click_at(PLOT.midleft)
    game.press(pygame.K_LEFT)
    game.see("Move 1 · 0:00.0")
    lesson = advice["lessons"][1]
    game.click(lesson["text"])
    game.see(f"Move {lesson['move']} · 0:08.0")
    kept, state = moves[: lesson["move"] - 1], MatchState.from_deck(run["deal"]["deck"])
    for move in kept:
        state = state.play(move)
    board = game.screen.shown.diagram.game_view.board
    assert (board.state, board.coming) == (state, state.grid.parse_swap(lesson["better"]))
    assert lesson["better"] != moves[len(kept)]

    game.press(pygame.K_RETURN)
    game.see("Hint (H)")
    assert (game.board.state, game.screen.live.run.ranked) == (state, False)


def test_the_coach_waits_for_a_runs_end_and_copes_with_one_that_made_no_move(
    game, server, clock, see_refusal
):
    player = server.join("West")
    run = player.post("/runs", game="solitaire", mode="practice", seed="lantern 1").json()
    game.navigator.open_coach(run["id"])
    see_refusal(game, Code.RUN_OPEN)
    player.play(run, clock, 0, ["resign"])
    game.click("Ask again")
    screen = game.see("The run was resigned here.")
    assert "no move here that it can prove was costly" in screen


def test_the_coach_marks_a_bots_run_in_its_heading_and_its_legend(game, server):
    with Client(server.url) as client:
        client.join("Tin", bot=True)
        run = client.start_practice("lantern 1", game="solitaire")
        with client.play(run) as live:
            live.play("resign")
            live.wait()
    game.navigator.open_coach(run.id)
    screen = game.see("LONGEST PAUSES")
    assert screen.count("Tin (bot)") == screen.count("Tin") > 1
