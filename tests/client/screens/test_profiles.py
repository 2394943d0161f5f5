import pytest

from mahjong_client.screens.tables.replay import HandReplayScreen
from tests.harness import tables
from tests.harness.servers import DAY, ThreadServer
from tests.harness.wire import moves_to_finish


@pytest.fixture
def server(sqlite_url, clock, running):
    return running(ThreadServer(clock, database_url=sqlite_url, review_rate=0))


def test_a_profile_pages_through_its_history_to_a_replay(server, clock, open_home, monkeypatch):
    monkeypatch.setattr("mahjong_client.screens.profiles.cards.HISTORY_ROWS", 3)
    player = server.join("West")
    for day in range(4):
        clock.advance(DAY if day else 0)
        run = player.daily()
        moves = moves_to_finish(run) if day in (0, 1, 3) else ["a1b1", "resign"]
        player.play(run, clock, 60_000, moves)
    game = open_home(server, "East")
    game.navigator.open_profile("west")
    screen = game.see("STREAK 1 day Longest: 2 days DAILIES 4")
    assert "#1 2 Mar 2026" not in screen.partition("HISTORY")[2]
    game.click("↓ Older")
    game.click("Daily #1")
    game.see("Replay · Daily of 2 March")


def test_ones_own_empty_profile_has_no_follow_and_a_strangers_name_gets_a_sentence(game):
    game.navigator.open_profile("East")
    assert "Follow" not in game.see("No ranked daily yet.")
    game.navigator.open_profile("Nobody")
    game.see("Try again")
    assert "player" in game.screen.error_text


def test_a_profile_lists_four_player_hands_and_leads_to_their_replays(game, server, monkeypatch):
    tables.hurry(monkeypatch)
    tables.deal_from(monkeypatch, tables.QUICK_SEEDS["fujian"])
    path, [west] = tables.lay_table(server, "fujian", "West")
    with tables.Chair(server, path, west) as chair:
        tables.play_on([chair])
    [hand] = server.get("/tables/fujian/profile", name="West").json()["hands"]
    game.navigator.open_profile("West")
    game.click("Hong Kong")
    game.see("No hand played under these rules yet.")
    game.click("Fujian")
    screen = game.see(f"{hand['players'][hand['winner']]['name']} won")
    assert (screen.count("BOT"), screen.count(f"−{-hand['payment']}")) == (3, 2)
    game.click("Hand 1")
    assert isinstance(game.screen, HandReplayScreen)
    game.until(lambda _: not game.screen.is_busy)
    assert game.screen.error_text is None
