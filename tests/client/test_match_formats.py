"""The window takes the board's size, the deck and the goal from the game."""

from mahjong_client.games.match.painter import TRAY, centre_of
from mahjong_engine.registry import SOLO_GAMES
from tests.harness.rules import SmallMatch, release


def test_another_format_is_played_to_its_goal_by_drags_and_clicks(game, monkeypatch):
    release(monkeypatch, SOLO_GAMES, SmallMatch())
    game.start_practice("first")
    game.see("TILES LEFT 18")
    live, grid = game.screen.live, game.board.state.grid
    assert all(TRAY.collidepoint(centre_of(grid, cell)) for cell in grid.cells)
    moves = game.play()
    game.until(lambda _: live.result)
    assert (live.moves, live.result.ended) == (moves, "played")
    assert live.result.details["tiles_left"] == 0
