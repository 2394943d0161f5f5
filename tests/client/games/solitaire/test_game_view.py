"""The solitaire table's controls, on tables small enough to work out by hand."""

import threading

import pygame
import pytest

from mahjong_client.api.live_run import monotonic_ms, timed_run_of
from mahjong_client.games.solitaire import hints
from mahjong_client.games.solitaire.board import SolitaireBoard
from mahjong_client.render import theme
from mahjong_client.render.sound import Cue
from mahjong_engine.solitaire.help import SolitaireHint
from tests.harness.driver import ReadingCanvas

# A row whose middle two are blocked, then two loose pairs. Taking 4 with 5 loses the table.
TRAP = {
    (0, 0, 0): "1m",
    (2, 0, 0): "2m",
    (4, 0, 0): "1m",
    (6, 0, 0): "2m",
    (0, 3, 0): "1m",
    (6, 3, 0): "1m",
    (0, 6, 0): "1f",
    (6, 6, 0): "3f",
}
PILE = {(0, 0, 0): "1m", (4, 0, 0): "1m", (8, 0, 0): "1m", (0, 0, 1): "1m"}


@pytest.fixture
def game(game_on_shared_server):
    return game_on_shared_server


def sit_at(game, tiles):
    deal = {"layout": "Test", "places": [*map(list, tiles)], "faces": [*tiles.values()]}
    run = game.context.session.client.start_own_deal(deal | {"par_ms": 900_000}, game="solitaire")
    game.context.preferences.current.reduced_motion = True
    game.navigator.open_run(run)
    live = game.screen.live
    game.until(lambda _: live.status == "online")
    return live, game.screen.game_view


def tray_pixels(game, board, draw=None):
    canvas = game.app.window.canvas()
    (draw or game.app.draw)(canvas)
    game.app.window.show(canvas)
    area = board.tray.inflate(-20, -20)
    size = canvas.pixels(area.width), canvas.pixels(area.height)
    surface = game.app.window.native.get_surface()
    return pygame.image.tobytes(surface.subsurface(canvas.to_pixels(area.topleft), size), "RGB")


def test_clicks_select_move_deselect_refuse_and_match(game, monkeypatch):
    live, game_view = sit_at(game, TRAP)
    heard = []
    monkeypatch.setattr(game.context.sounds, "play", heard.append)
    for place, selected in [(0, 0), (0, None), (0, 0), (3, 3), (1, 3), (6, 6), (7, None)]:
        game.touch(place)
        assert game_view.board_input.selected == selected
    assert live.moves == ["take 6 7"]
    assert heard == [*[Cue.SELECT] * 3, Cue.DENIED, Cue.SELECT, Cue.MATCH]

    game.press(pygame.K_LEFT, pygame.K_UP, pygame.K_UP, pygame.K_LEFT, pygame.K_SPACE)
    game.press(pygame.K_DOWN, pygame.K_SPACE)
    assert live.moves[-1] == "take 0 4"


def test_undo_clears_the_selection_so_that_a_blocked_tile_is_never_taken(game):
    live, game_view = sit_at(game, TRAP)
    for key, mod in (pygame.K_u, 0), (pygame.K_BACKSPACE, 0), (pygame.K_z, pygame.KMOD_CTRL):
        game.touch(0, 4, 1)
        game.press(key, mod=mod)
        assert game_view.board_input.selected is None
        game.touch(3, 3)
    assert live.moves == ["take 0 4", "undo"] * 3

    colours = {}
    canvas = ReadingCanvas(game.app.window.canvas().size)
    canvas.text = lambda text, at, size=0, colour=None, *_, **__: (
        colours.update({text: colour}) or 0
    )
    for pair in (0, 4), (1, 3):
        game.touch(*pair)
        game.app.draw(canvas)
    assert (colours["4 / 4"], colours["5 / 4"]) == (theme.IVORY, theme.CORAL)


def test_only_free_tiles_light_up_and_the_count_of_pairs_agrees_with_them(game):
    _, game_view = sit_at(game, TRAP)
    plain = tray_pixels(game, game_view.board)
    lit = []
    for place, face in enumerate(game_view.board.positions.faces):
        game.context.pointer = face.center
        lit += [place] if tray_pixels(game, game_view.board) != plain else []
    assert lit == [0, 3, 4, 5, 6, 7]
    assert "OPEN PAIRS 4" in game.text()
    game.touch(4, 5)
    screen = game.text()
    assert "OPEN PAIRS 1" in screen
    assert "No open pairs" not in screen


def test_a_hint_and_its_rewind_cost_one_hint_and_so_does_the_panels_rewind(game):
    live, _ = sit_at(game, TRAP)
    game.touch(4, 5)
    game.click("Hint")
    game.see("Rewind 1 step")
    game.press(pygame.K_ESCAPE)
    assert "Rewind" not in game.text()
    game.click("Hint")
    game.click("Rewind")
    assert (live.moves[1:], live.state.hints) == (["hint", "rewind 1"], 1)

    game.touch(4, 5, 6, 7)
    game.see("No open pairs")
    assert not live.is_paused
    game.click("Find rewind")
    game.click("Rewind")
    assert (live.moves[-1], live.state.hints) == ("rewind 2", 2)


def test_each_price_shown_is_what_the_table_then_loses_in_worth(game):
    sit_at(game, TRAP)
    game.touch(4, 5, 6, 7)
    for label, price, worth in [("Find rewind", 160, 840), ("Rewind", 30, 810), ("Hint", 60, 750)]:
        assert f"−{price}" in {c.note for c in game.screen.controls() if c.label == label}
        game.click(label)
        game.see(f"Worth now {worth}")


def test_a_shuffle_takes_two_presses_and_costs_nothing_where_none_can_help(game):
    live, game_view = sit_at(game, PILE)
    for _ in range(3):  # The key is held down.
        game.hold(pygame.K_s)
    game.send(pygame.KEYUP, key=pygame.K_s, mod=0)
    game.see("Shuffle for 220 points?")
    assert game_view.hints.working_on is None
    game.touch(1, 2)
    game.click("Shuffle")
    game.click("Shuffle")
    game.see("It cost nothing.")
    assert live.moves == ["take 1 2"]


def test_play_goes_on_while_the_solver_works_and_a_stale_hint_is_free(game, monkeypatch):
    live, _ = sit_at(game, TRAP)
    may_answer = threading.Event()
    monkeypatch.setattr(
        hints,
        "hint",
        lambda state: may_answer.wait() and SolitaireHint("unproven", state.open_pairs[0]),
    )
    game.press(pygame.K_h)
    game.see("Thinking…")
    game.touch(6, 7)
    may_answer.set()
    game.press(pygame.K_h)
    game.see("This hint is unproven")
    assert live.moves == ["take 6 7", "hint"]


def test_every_way_of_pausing_stops_the_clock_and_covers_the_faces(game):
    live, game_view = sit_at(game, TRAP)
    screen = game.screen
    covered = tray_pixels(game, game_view.board, game_view.board.draw_covered)

    def minimise():
        game.send(pygame.WINDOWMINIMIZED)
        game.text()
        game.send(pygame.WINDOWRESTORED)

    for pause, way_back in [
        (lambda: game.press(pygame.K_p), "Resume"),
        (lambda: game.click("Pause"), "Resume"),
        (minimise, "Resume"),
        (lambda: game.click("Resign"), "Keep playing"),
        (lambda: game.click("Leave"), "Keep playing"),
    ]:
        assert tray_pixels(game, game_view.board) != covered
        pause()
        game.see(way_back)
        run, now = timed_run_of(live), monotonic_ms()
        assert run.elapsed_ms(now) == run.elapsed_ms(now + 60_000)
        assert tray_pixels(game, game_view.board, lambda canvas: screen.draw(canvas, 0)) == covered
        game.click(way_back)
    assert live.moves == ["pause", "resume"] * 5


def test_a_picture_patched_move_by_move_is_the_same_as_one_drawn_afresh(game):
    game.app.window.native.size = 700, 500
    game.context.preferences.current.reduced_motion = True
    game.navigator.open_run(
        game.context.session.client.start_practice("turtle 1", game="solitaire")
    )
    board, now = game.board, monotonic_ms()
    for _ in range(8):
        game.touch(*board.state.open_pairs[-1])
    game.press(pygame.K_u)
    assert board.state.tiles_left == 130

    def drawn(board):
        return tray_pixels(game, board, lambda canvas: board.draw(canvas, now))

    traditional = drawn(board)
    assert traditional == drawn(SolitaireBoard(game.context, board.state, board.tray, now))
    game.context.pointer = -1, -1
    assert tray_pixels(game, board) == traditional
    game.context.preferences.current.tile_faces = "american"
    assert tray_pixels(game, board) != traditional
