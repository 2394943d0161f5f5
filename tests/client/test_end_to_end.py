"""The real client against a real server process."""

import pytest

from mahjong_client.api import Client
from mahjong_engine.match.careless import careless_moves
from tests.harness.servers import ProcessServer
from tests.harness.waiting import eventually


@pytest.mark.slow
def test_two_players_race_one_deck_and_stand_in_order(database_url, running, open_game):
    server = running(ProcessServer(database_url=database_url, review_rate=0))
    game = open_game(f"127.0.0.1:{server.port}/").join("Zoë")
    game.start_daily()
    first = game.screen.live
    moves = game.play()
    screen = game.see("✓ Saved")
    assert first.moves == moves
    assert f"{first.result.details['tiles_left']} tiles left × 5 s" in screen
    assert f"SCORE {first.result.score:,} RANK #1" in screen

    game.click("Home")
    game.see("You are #1 of 1")
    game.click("Settings")
    game.click("Switch")
    game.click("Add a player")
    game.join("李雷").start_daily()
    second = game.screen.live
    assert second.run.deal == first.run.deal
    game.play()
    game.see("✓ Saved")

    in_order = sorted([first, second], key=lambda live: live.result.details["final_ms"])
    winner, runner_up = (live.run.player for live in in_order)
    game.click("Leaderboard")
    screen = game.see("2 players")
    assert screen.index(f"1 {winner}") < screen.index(f"2 {runner_up}")
    assert server.standing() == [winner, runner_up]


@pytest.mark.slow
def test_a_run_outlives_a_killed_server_with_no_acknowledged_move_lost(
    database_url, running, stock_deals
):
    stock_deals(database_url)
    server = running(ProcessServer(database_url=database_url, review_rate=0))
    with Client(server.url) as client:
        client.join("East")
        run = client.start_daily()
        with client.play(run) as live:
            moves = list(careless_moves(live.state))
            half = len(moves) // 2
            for move in moves[:half]:
                live.play(move)
            eventually(lambda: live.saved_count == half)
            live.play(moves[half])  # In flight as the server dies.
            server.kill()
            acknowledged = live.saved_count
        server.start()
        # The first socket is closed, so what is found now was on disk and not merely sent again.
        stored = client.run(run.id)
        assert stored.moves[:acknowledged] == moves[:acknowledged]

        with client.play(stored) as live:
            eventually(lambda: live.status == "online")
            server.kill()
            for move in moves[len(stored.moves) :]:
                live.play(move)
            server.start()
            assert live.wait().rank == 1
        assert client.run(run.id).moves == moves
