from mahjong_client.api import Client
from mahjong_client.screens.account.sign_in import JoinScreen
from tests.harness.relay import Relay


def test_play_goes_on_offline_and_says_saved_only_after_the_servers_result(relay, open_game):
    game = open_game(relay.address).join("East")
    game.start_daily()
    live = game.screen.live
    moves = game.play(5)
    game.until(lambda _: live.saved_count == 5)
    relay.cut()
    game.see("Reconnecting…")
    moves += game.play()
    assert "Saved" not in game.see("Not saved yet")
    relay.mend()
    game.see("✓ Saved")
    assert game.context.session.client.run(live.run.id).moves == moves


def test_a_run_finished_offline_is_still_sent_after_going_home(server, relay, open_game):
    game = open_game(relay.address).join("East")
    game.start_daily()
    relay.cut()
    game.play(3)
    game.click("Resign")
    game.click("Resign")
    game.click("Home")
    relay.mend()
    game.until(lambda _: server.standing() == ["East"])


def test_closing_the_window_keeps_the_board_even_with_moves_unsent(relay, open_game):
    game = open_game(relay.address).join("East")
    game.start_daily()
    game.play(5)
    game.until(lambda _: game.screen.live.saved_count == 5)
    relay.cut()
    game.play(5)
    state = game.board.state
    game.stop()
    relay.mend()

    game = open_game()
    game.see("10 moves")
    assert game.board.state == state
    game.until(lambda _: game.screen.live.saved_count == 10)
    game.click("Leave")
    game.click("Leave")
    game.click("Resume your run")
    assert game.board.state == state
    assert game.context.preferences.current.unsaved_moves == {}


def test_a_practice_run_left_open_can_be_carried_on(game):
    game.start_practice("game-0")
    game.play(4)
    game.until(lambda _: game.screen.live.saved_count == 4)
    state = game.board.state
    game.click("Leave")
    game.click("Leave")
    game.click("Practice · seed game-0")
    assert game.board.state == state


def test_a_run_taken_by_another_window_can_be_taken_back(game, server):
    game.start_daily()
    run = game.screen.live.run
    game.until(lambda _: game.screen.live.status == "online")
    with Client(server.url, game.context.session.client.token) as other, other.play(run) as theirs:
        theirs.play("a1b1")
        game.until(lambda screen: "Opened elsewhere" in screen and theirs.saved_count)
        game.click("Play here")
        game.see("1 move")
        assert game.board.state == theirs.state
        game.until(lambda _: theirs.status == "replaced")


def test_a_refused_upgrade_is_named_before_the_attempt_is_spent(server, running, open_game):
    game = open_game(running(Relay(server.port, passes_upgrades=False)).address).join("East")
    game.click("Race today’s deck")
    game.click("Deal")
    game.see("WebSocket upgrade was refused")
    assert game.context.session.client.my_runs() == []


def test_no_server_gives_a_sentence_and_a_way_forward(relay, open_game):
    relay.cut()
    game = open_game(relay.address)
    assert "Play on this computer" in game.see("Nothing answers at")
    relay.mend()
    game.click("Try again")
    game.reach(JoinScreen)
