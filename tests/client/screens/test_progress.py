import pytest

from mahjong_client.screens.replays.screen import ReplayScreen
from mahjong_client.ui import clipboard
from tests.harness.servers import ThreadServer
from tests.harness.wire import Player


@pytest.fixture
def server(sqlite_url, clock, running):
    return running(ThreadServer(clock, database_url=sqlite_url, review_rate=0))


@pytest.fixture
def player(game, server):
    return Player(server, game.context.session.player.model_dump())


def test_progress_is_charted_by_game_and_leads_to_the_best_run(game, player, clock):
    for seconds in (90, 80, 70, 60, 100):
        result = player.play(player.practice(), clock, 1_000 * seconds)
    penalty = 5 * result["tiles_left"]
    best, average, last = ("{}:{:02}.00".format(*divmod(s + penalty, 60)) for s in (60, 80, 100))
    game.click("Progress")
    screen = game.see("5 runs on 2 Mar 2026")
    assert f"TIME {last} Best {best}" in screen
    assert f"AVERAGE OF FIVE {average}" in screen
    assert f"TILES LEFT {result['tiles_left']}" in screen
    game.click("Watch your best")
    game.reach(ReplayScreen)
    game.click("← Back")
    game.click("Sprint")
    game.see("Play a game, and your times will be charted here.")


def test_a_result_says_by_how_much_it_is_a_new_best(game, player, clock):
    player.play(player.practice(), clock, 4_200)
    game.start_practice("game-0")
    moves = game.play()
    assert f"{len(moves)} swaps" in game.see("New best, by 4.2 s")


def test_a_dailys_result_is_shared_from_home_and_from_the_board(game, player, server, clock):
    player.play(run := player.daily(), clock, 60_000)
    game.navigator.go_home()
    game.click("Share")
    game.see("Copied")
    assert clipboard.paste().endswith(f"1 of 1 · 1-day streak\n{server.url}/beat/{run['id']}")
    rival = server.join("West")
    rival.play(rival.daily(), clock, 50_000)
    game.click("Leaderboard")
    game.click("Share")
    game.see("Copied")
    assert "Rank 2 of 2" in clipboard.paste()
