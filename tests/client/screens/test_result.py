import pygame
import pytest

from mahjong_client.local.private_server import PRIVATE
from mahjong_client.ui import clipboard
from tests.harness.servers import HOUR, ThreadServer
from tests.harness.wire import moves_to_finish


@pytest.fixture
def server(sqlite_url, clock, running):
    return running(ThreadServer(clock, database_url=sqlite_url, review_rate=0))


def resign(game):
    game.click("Resign")
    game.click("Resign")
    game.see("✓ Saved")


def test_the_result_screen_leads_to_the_replay_and_back(game):
    game.start_practice("game-0")
    game.play(2)
    resign(game)
    assert "Share" not in game.text()
    game.click("Replay")
    game.see("Move 2 of 2")  # Resigning is not one.
    game.press(pygame.K_ESCAPE)
    game.see("✓ Saved")


def test_sharing_copies_the_result_and_nothing_else(game, server, clock):
    client = game.context.session.client
    with client.play(yesterday := client.start_daily()) as live:
        for move in moves_to_finish(yesterday.model_dump()):
            live.play(move)
        live.wait()
    clock.advance(24 * HOUR)
    game.navigator.go_home()
    game.start_daily()
    tiles = game.board.state.tiles_left
    resign(game)
    rival = server.join("West")
    rival.play(rival.daily(), clock, 60_000)
    game.click("Share")
    game.see("Copied")
    assert clipboard.paste().splitlines() == [
        "Mahjong Match #2",
        "⬜" * 10,
        f"Time 0:00.00 · Tiles left {tiles} · Final time {tiles // 12}:{tiles % 12 * 5:02}.00",
        "Rank 2 of 2 · resigned · 1-day streak",
        f"{server.url}/beat/{client.my_runs(limit=1)[0].id}",
    ]


def test_with_no_clipboard_the_text_is_saved_and_a_private_server_has_no_link(
    game, monkeypatch, data_dir
):
    monkeypatch.setattr(clipboard, "copy", lambda _: False)
    game.context.session.server = PRIVATE
    game.start_daily()
    resign(game)
    game.click("Share")
    game.see("There is no clipboard here.")
    [saved] = (data_dir / "downloads").iterdir()
    assert saved.read_text("utf-8").splitlines()[-1] == "Rank 1 of 1 · resigned"
