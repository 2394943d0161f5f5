import pygame
from sqlalchemy import update

from mahjong_client.api.live_run import monotonic_ms, timed_run_of
from mahjong_server.infra.clock import system_clock
from mahjong_server.infra.storage.schema import instances
from tests.harness.databases import execute
from tests.harness.servers import ThreadServer


def test_resigning_asks_first(game):
    game.start_daily()
    live = game.screen.live
    game.click("Resign")
    game.see("Resign this run?")
    game.press(pygame.K_RETURN)
    assert "Resign this run?" not in game.text()
    assert live.moves == []


def test_a_run_that_expires_closes_the_question_and_stops_the_clock(game, sqlite_url):
    game.start_daily()
    live = game.screen.live
    game.swap("a1b1")
    game.click("Resign")
    execute(sqlite_url, update(instances).values(deadline=system_clock()))
    game.see("Run expired")
    assert timed_run_of(live).elapsed_ms(monotonic_ms() + 9_000) == live.result.elapsed_ms


def test_a_player_whose_run_is_held_is_told(sqlite_url, running, open_game):
    server = running(ThreadServer(system_clock, database_url=sqlite_url, review_rate=0.001))
    game = open_game(server.url).join("East")
    game.start_daily()
    for _ in range(30):
        game.swap("a1b1")
    game.click("Resign")
    game.click("Resign")
    game.see("held off the board")
    game.click("Home")
    game.see("held for review")


def test_a_ghost_shows_only_its_pace_until_the_ranked_run_is_over(game, server, clock):
    leader = server.join("Leader")
    leader.play(leader.daily(), clock, 0)
    game.start_daily()
    assert "It finishes in" in game.see("Leader: Leader")
    game.click("No ghost")
    game.see("LATEST CLAIMS")
    game.click("Race a ghost")
    game.click("Resign")
    game.click("Resign")
    game.click("Play again")
    game.until(lambda screen: "unranked" in screen and "Leader: Leader" in screen)
    assert "It finishes in" not in game.text()
