import csv
from datetime import date

import pygame
import pytest

from mahjong_client import cli
from mahjong_engine.registry import SOLO_GAMES
from tests.harness.servers import DAY, ThreadServer


@pytest.fixture
def server(sqlite_url, clock, running):
    return running(ThreadServer(clock, database_url=sqlite_url, review_rate=0))


def names_shown(game):
    found = game.until(lambda _: not game.screen.is_busy and game.screen.found)
    return [entry.name for entry in found.page.entries]


def names_on(server, board):
    page = server.get(f"/leaderboards/match/{board}").raise_for_status().json()
    return [entry["name"] for entry in page["entries"]]


def test_each_tab_shows_its_board_and_says_how_it_is_reckoned(crowd, game, server):
    game.click("Leaderboard")
    for tab, board, reckoning in [
        ("Week", "weekly/today", "Monday to Sunday"),
        ("All-time", "all-time", "played to the end. A tie"),
        ("Ratings", "ratings", "openskill"),
        ("Day", "daily/today", "lowest final time"),
    ]:
        game.click(tab)
        assert names_shown(game) == names_on(server, board)[:10]
        assert reckoning in game.text()
    game.click("Week")
    game.click("← Earlier")
    assert names_shown(game) == names_on(server, "weekly/2026-03-01")[:10]
    assert "Week of Monday 23 February 2026" in game.text()


def test_a_player_can_page_search_and_find_themselves(crowd, game, server):
    client = game.context.session.client
    with client.play(client.start_daily()) as live:
        live.resign()
        live.wait()
    everyone = server.standing()
    game.click("Leaderboard")
    game.see("31 players · you are #31, ahead of 0%")
    game.press(pygame.K_PAGEDOWN)
    assert names_shown(game) == everyone[10:20]
    game.press(pygame.K_f, mod=pygame.KMOD_CTRL)
    game.type(everyone[25].upper())
    assert names_shown(game) == [name for name in everyone if everyone[25] in name]
    game.click("Search by name")
    game.type("?")
    game.see("No one on this board has")
    game.click("Around me")
    assert names_shown(game) == everyone[-10:]
    game.click("Top")
    assert names_shown(game) == everyone[:10]


def test_following_from_a_profile_fills_the_following_filter(crowd, game, server):
    third = server.standing()[2]
    game.click("Leaderboard")
    game.click("Following")
    game.see("No one whom you follow is on this board")
    game.click("Following")
    game.click(third)
    game.click("Follow")
    game.see("Unfollow")
    game.click("← Back")
    game.click("Following")
    assert names_shown(game) == [third]
    assert f"3 {third}" in game.text()
    game.click(third)
    game.click("Unfollow")
    game.see("Follow")
    game.click("← Back")
    assert names_shown(game) == []


def test_the_keyboard_alone_reaches_a_profile_and_a_replay(crowd, game, server):
    second = server.standing("2026-03-01")[1]
    game.click("Leaderboard")
    game.click("← Earlier")
    names_shown(game)
    game.press(pygame.K_DOWN, pygame.K_DOWN, pygame.K_RETURN)
    assert game.see("Playing since").startswith(second)
    game.press(pygame.K_ESCAPE, pygame.K_RIGHT, pygame.K_RETURN)
    assert f"{second} Finished, rank #2" in game.see("Replay · Daily of 1 March")


def test_export_saves_the_whole_board(crowd, game, server, data_dir):
    game.click("Leaderboard")
    game.click("All-time")
    game.click("Export CSV")
    game.see("Saved match-all-time.csv in")
    lines = (data_dir / "downloads" / "match-all-time.csv").read_text("utf-8-sig").splitlines()
    assert [row["name"] for row in csv.DictReader(lines)] == names_on(server, "all-time")


def test_a_day_over_a_year_ago_is_a_few_clicks_away(server, clock, open_home, monkeypatch):
    monkeypatch.setattr("mahjong_client.screens.leaderboards.queries._DAYS_PER_REQUEST", 1)
    player = server.join("West")
    player.play(player.daily(), clock, 60_000)
    clock.set("2027-04-10T12:00:00Z")
    game = open_home(server, "East")
    game.click("Leaderboard")
    game.see("No one has finished this daily.")
    for label in ["Calendar", "← Year", "← Month", "2"]:
        game.click(label)
    assert "Daily #1 · Monday 2 March 2026" in game.see("1 West")
    game.click("Later →")
    game.see("Saturday 10 April 2027")


def test_solitaire_has_its_own_board_par_profile_and_achievements(game, server, clock, capsys):
    player, rules = server.join("West"), SOLO_GAMES["solitaire"]
    run = player.post("/runs", game="solitaire", mode="daily").json()
    moves = rules.demo_moves(rules.start(run["deal"]))
    score = player.play(run, clock, 600_000, moves)["score"]
    game.click("Leaderboard")
    game.click("Ratings")
    game.click("Solitaire")
    screen = game.see(f"0 0 10:00.00 {score} ")
    assert f"Par {len(moves)} matches" in screen
    assert not {"Ratings", "Watch par"} & {control.label for control in game.screen.controls()}
    cli.main(["top", "--server", server.url, "--game", "solitaire"])
    assert capsys.readouterr().out.split()[-6:-1] == ["West", "0", "0", "10:00.00", str(score)]

    game.click("West")
    game.click("Achievements")
    screen = game.see("TICKETS 70 2 of 11 achievements")
    assert "Clear a daily table Won 2 Mar 2026" in screen
    assert ("Secret" in screen, "Lightning Hands" in screen) == (True, False)
    game.click("Match")
    game.see("0 of 11 achievements")

    clock.advance(DAY)
    game.navigator.open_leaderboard("solitaire", date(2026, 3, 2))
    game.click("Watch par")
    assert "Par BOT" in game.see(f"of {len(moves)}")
