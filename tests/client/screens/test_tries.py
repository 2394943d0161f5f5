"""Tries in the window: starting the next, and the boards of records."""

import re

import pygame
import pytest

from mahjong_client import cli
from mahjong_client.screens.play.tries import TryResultDialog, TryScreen
from mahjong_engine.match.sprint import Sprint

GAME = Sprint()


@pytest.fixture
def server(start_server):
    return start_server(review_rate=0)


def on_a_try_other_than(game, earlier=None):
    game.until(lambda _: isinstance(game.screen, TryScreen) and game.screen.live is not earlier)
    return game.screen.live


def last_five(game):
    return game.context.session.client.records("East", game="sprint").last_five


def test_r_starts_the_next_try_in_play_and_on_the_result(game):
    game.navigator.open_try("sprint")
    first = on_a_try_other_than(game)
    game.see("TIME TO LOOK")
    game.play(2)
    game.press(pygame.K_r)
    second = on_a_try_other_than(game, first)
    game.play()
    game.reach(TryResultDialog)
    game.press(pygame.K_r)
    on_a_try_other_than(game, second)
    game.see("Best 0:00.00")
    game.see("Your best 0 You 36")
    assert (last_five(game), len(game.stack.screens)) == ([None, second.result.final_ms], 2)


@pytest.mark.slow
def test_par_follows_a_trys_result(game):
    game.navigator.open_try("sprint")
    on_a_try_other_than(game)
    game.play()
    game.until(lambda text: re.search(r"swaps, .* par", text))


def test_a_restart_on_the_heels_of_the_last_move_keeps_the_try(game):
    game.navigator.open_try("sprint")
    live = on_a_try_other_than(game)
    for move in GAME.demo_moves(live.state):
        live.play(move)
    game.press(pygame.K_r)
    on_a_try_other_than(game, live)
    assert last_five(game) == [live.result.final_ms]
    game.navigator.open_progress()
    game.see("1 run on")


def test_the_boards_of_records_are_by_day_and_of_all_time(server, clock, open_home, capsys):
    rival = server.join("West")
    for seconds in (20, 21, 22, 26, 40):
        run = rival.post("/runs", game="sprint", mode="try").json()
        rival.play(run, clock, 1_000 * seconds, GAME.demo_moves(GAME.start(run["deal"])))
    clock.advance(86_400_000)
    game = open_home(server, "East")
    game.navigator.open_records("sprint")
    game.see("No one has finished a try here yet.")
    game.click("All time")
    assert "West" in game.see("0:20.00")
    game.click("Average")
    assert "Best average · All time" in game.see("0:23.00")
    game.click("Today")
    game.see("No one has an average")
    game.click("← Earlier")
    game.see("0:23.00")
    cli.main(["top", "--server", server.url, "--game", "sprint", "--board", "best-average"])
    assert "West  0:23.00" in capsys.readouterr().out


def test_sprint_is_practised_by_its_seed_and_raced_against_bots(game):
    game.click("Practice")
    game.click("Sprint")
    game.click("Seed")
    game.type("first")
    game.see("TILES LEFT 36")
    game.navigator.go_home()
    game.navigator.open_race_finder()
    game.click("Sprint")
    game.click("Novice bots")
    assert game.until(lambda _: getattr(game.screen, "live", None)).room.game == "sprint"
