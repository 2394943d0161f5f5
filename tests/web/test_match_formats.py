"""The site takes the board's size from the game."""

import pytest
from playwright.sync_api import expect

from mahjong_engine.match.solver import replayed
from mahjong_engine.registry import SOLO_GAMES
from tests.harness.rules import SmallMatch, release
from tests.web.boards import drawn


@pytest.mark.slow
def test_a_replay_in_another_format_is_drawn_at_its_own_size(site, clock, visit, monkeypatch):
    game, player = SmallMatch(), site.join()
    release(monkeypatch, SOLO_GAMES, game)
    run = player.practice("first")
    start = game.start(run["deal"])
    moves = game.demo_moves(start)
    player.play(run, clock, 4_000, moves)
    visit.keep_the_coach_waiting()
    page = visit.open(site, f"/runs/{run['id']}")
    expect(page.locator("#remaining")).to_have_text("18")
    page.get_by_role("slider").fill("3")
    expect(page.locator(".match-board [role=row]")).to_have_count(4)
    expect(page.locator(".match-board .moved")).to_have_count(2)
    assert drawn(page) == replayed(start, moves[:3]).board
