"""Every key that the manual names, pressed by xdotool on the real window, under a real X server."""

import shutil
import subprocess

import pygame
import pytest

from mahjong_client.games.table.shown_table import ShownTable
from mahjong_client.screens.account.settings import SettingsScreen
from mahjong_client.screens.home.screen import HomeScreen
from mahjong_client.screens.play.challenge import ChallengeScreen
from mahjong_client.screens.play.paused import PausedDialog
from mahjong_client.screens.play.screen import PlayScreen
from mahjong_client.ui import clipboard
from mahjong_engine.solitaire.help import clearing_moves
from mahjong_engine.solitaire.moves import pair_taken_by
from mahjong_engine.table import TableGame
from tests.client.documented_keys import ARROWS, documented_keys, keys_named_in
from tests.client.games.solitaire import test_game_view as solitaire_views
from tests.client.games.table.test_table_input import POSITIONS
from tests.client.screens.test_tables import click_for, shown_table
from tests.harness.waiting import missing

COVERED = set()


def presses(page, *keys):
    """The test fails unless it does press each of these keys of that page."""
    COVERED.update((page, key) for key in keys)
    promise = pytest.mark.parametrize("promised", [set(keys)], ids=[page])
    return lambda test: pytest.mark.slow(promise(test))


def test_every_key_that_the_manual_names_is_pressed_here():
    advice = "Press it in a test here. If it is a lone capital and no key, put it in backticks."
    assert sorted(documented_keys() - COVERED) == [], advice


def test_keys_are_found_in_sentences_and_in_tables_but_not_in_buttons_or_code():
    page = """A tile. Home shows it. Press Q, Ctrl + A or F5, but not **Z** or `X`.

| To | Keyboard |
|---|---|
| Go Home | Shift + ← →, A, End |
"""
    assert keys_named_in(page) == {"q", "ctrl+a", "F5", "shift+Left", "shift+Right", "a", "End"}


@pytest.fixture(scope="module")
def _x_server():
    for program in "Xvfb", "xdotool":
        if not shutil.which(program):
            missing(f"{program} is not on the PATH")
    # It picks a free display and prints its number. With `-r`, a slow press does not repeat.
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-noreset", "-r"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        yield f":{xvfb.stdout.readline().strip()}"
        xvfb.terminate()


@pytest.fixture(autouse=True)
def _display(request, monkeypatch):
    """Autouse, so that it is there before the window opens and until it has closed."""
    if "press" not in request.fixturenames:
        yield
        return
    monkeypatch.setenv("DISPLAY", request.getfixturevalue("_x_server"))
    monkeypatch.setenv("SDL_VIDEODRIVER", "x11")
    monkeypatch.setenv("SDL_FRAMEBUFFER_ACCELERATION", "0")
    pygame.display.quit()
    yield
    pygame.display.quit()


@pytest.fixture
def press(game, promised):
    """Returns once the window has heard each key go down and come up."""
    window, released, pressed = game.app.window, [], set()
    read = window.read

    def listen(event):
        if event.type == pygame.KEYUP:
            released.append(event)
        return read(event)

    def press_keys(*keys):
        for key in keys:
            expected = len(released) + len(key.split("+"))
            subprocess.run(["xdotool", "key", key], check=True)
            game.until(lambda _, expected=expected: len(released) >= expected)
        pressed.update(keys)

    window.read = listen
    game.until(lambda _: window.native.focused)
    yield press_keys
    assert promised <= pressed


def focused_label(game):
    return next(c.label for c in game.screen.controls() if c.area == game.screen.focus)


@presses("playing.md", "Tab", *ARROWS, "Return", "Escape", "F11", "ctrl+v")
def test_getting_about(game, press, server, clock):
    labels = [control.label for control in game.screen.controls()]
    for key, place in ("Tab", 0), ("Right", 1), ("Down", 2), ("Left", 1), ("Up", 0):
        press(key)
        assert focused_label(game) == labels[place]
    press(*["Tab"] * labels.index("Settings"), "Return")
    game.reach(SettingsScreen)
    for is_full in True, False:
        press("F11")
        assert (game.app.window.native.size == (1280, 800)) == is_full
        assert game.context.preferences.current.full_screen == is_full
    press("Escape")
    game.reach(HomeScreen)

    friend = server.join("Friend")
    run = friend.practice()
    friend.play(run, clock, 0)
    assert clipboard.copy(f"Beat this!\n{server.url}/beat/{run['id']}")
    press("ctrl+v")
    game.reach(ChallengeScreen)


@presses("playing.md", "ctrl+f", "Next", "Prior")
def test_a_leaderboard(crowd, server, game, press, clock):
    game.navigator.open_leaderboard("match")
    game.click("All-time")

    def see_first_rank(rank):
        game.until(lambda _: (found := game.screen.found) and found.page.entries[0].rank == rank)

    see_first_rank(1)
    press("Next")
    see_first_rank(11)
    press("Prior")
    see_first_rank(1)
    press("ctrl+f", "z", "z", "q")
    game.see("has “zzq” in their name")


@presses("playing.md", "space", *ARROWS, "shift+Left", "shift+Right", "Home", "End")
def test_a_replay(game, press, server, clock):
    friend = server.join("Friend")
    run = friend.practice()
    friend.play(run, clock, 0)
    game.navigator.open_replay(run["id"])
    playback = game.until(lambda _: game.screen.display).playback
    last = len(playback.timeline.steps)
    press("Left", "Home")
    steps = ("Right", 1), ("Right", 2), ("Left", 1), ("End", last), ("Home", 0)
    for key, made in (*steps, ("shift+Right", last), ("shift+Left", 0)):
        press(key)
        assert playback.moves_made == made
    for key, speed in ("Up", 2), ("Down", 1), ("Down", 0.5):
        press(key)
        assert playback.speed == speed
    for is_playing in True, False:
        press("space")
        assert playback.is_playing == is_playing


@presses(
    "match.md", *ARROWS, *"wasd", *(f"shift+{arrow}" for arrow in ARROWS), "space", "h", "Escape"
)
def test_match(game, press):
    game.start_practice("game-0")
    board_input, grid, live = game.board.board_input, game.board.state.grid, game.screen.live
    press("Up")
    for keys in ("Up", "Left", "Down", "Right"), "wasd":
        for key, cell in zip(keys, ["d2", "c2", "c1", "d1"], strict=True):
            press(key)
            assert grid.names[board_input.cursor] == cell
    press("h")
    game.see("to a claim")
    press("shift+Up", "shift+Left", "shift+Down", "shift+Right", "space", "Right")
    swapped = [{grid.names[cell] for cell in grid.parse_swap(move)} for move in live.moves]
    assert swapped == [{"d1", "d2"}, {"d2", "c2"}, {"c2", "c1"}, {"c1", "d1"}, {"d1", "e1"}]
    press("Escape")
    game.see("Resign this run?")


@presses("match.md", "r")
def test_r_starts_a_sprint_from_home_during_a_try_and_from_its_result(game, press):
    def a_try_other_than(run_id):
        game.until(
            lambda _: isinstance(game.screen, PlayScreen) and game.screen.live.run.id != run_id
        )
        return game.screen.live.run.id

    press("r")
    first = a_try_other_than(None)
    press("r")
    second = a_try_other_than(first)
    game.screen.live.resign()
    game.until(lambda text: "Saved" in text and game.screen.accepts_input)
    press("r")
    assert a_try_other_than(second) != first


@presses("solitaire.md", *ARROWS, "space", "u", "BackSpace", "ctrl+z", "h", "s", "p", "Escape")
def test_solitaire(game, press):
    game.start_daily_table()
    live, view = game.screen.live, game.screen.game_view
    press("Left")
    for key in ARROWS:
        before = view.board_input.cursor
        press(key)
        assert view.board_input.cursor != before
    press("space")
    assert view.board_input.selected == view.board_input.cursor
    press("space")

    for key in "u", "BackSpace", "ctrl+z":
        game.touch(*pair_taken_by(clearing_moves(game.board.state)[0]))
        assert live.state.can_undo
        press(key)
        assert not live.state.can_undo
    press("h")
    game.until(lambda _: live.state.hints == 1)
    press("s")
    assert view.hints.is_shuffle_armed
    press("Escape")
    assert (view.hints.is_shuffle_armed, live.is_paused) == (False, False)
    press("s", "s")
    game.until(lambda _: live.state.shuffles == 1)
    for key in "p", "Escape":
        press(key)
        game.reach(PausedDialog)
        press(key)
        game.reach(PlayScreen)
        assert not live.is_paused


@presses("solitaire.md", "r")
def test_rewinding_solitaire(game, press):
    live, _ = solitaire_views.sit_at(game, solitaire_views.TRAP)
    game.touch(4, 5)
    press("r", "h")
    game.see("Rewind 1 step")
    press("r")
    assert live.moves[1:] == ["hint", "rewind 1"]


@pytest.fixture
def sit_at(game, monkeypatch):
    """The server deals this position. Moves are noted and not sent, so that it stays."""

    def sit(position):
        (rules, state, _), played = POSITIONS[position], []
        monkeypatch.setattr(TableGame, "start", lambda *_: state)
        monkeypatch.setattr(ShownTable, "_play", lambda _, move: played.append(move))
        game.click("Four-player")
        click_for(game, rules.name, "Play against bots")
        shown = shown_table(game)
        game.until(lambda _: shown.moves)
        return shown.table_input, played

    return sit


@presses("tables.md", "c", "2", "p", "k", "w", "Escape", "space", "shift+space")
def test_claims_at_a_table(game, press, sit_at):
    table_input, played = sit_at("every claim at once")
    press("c")
    assert table_input.choice == "chow"
    press("Escape")
    assert table_input.choice is None
    press("space")
    game.see("Shift + Space")
    press("c", "2", "p", "k", "w", "shift+space")
    assert played == ["chow 4m", "pung", "kong 5m", "win", "pass"]


@presses("tables.md", "Left", "Right", "Return", "s", "e", "1")
def test_discards_switches_and_emotes_at_a_table(game, press, sit_at):
    _, played = sit_at("three kongs")
    press("Return", "Left", "Return", "Right", "Right", "Return")
    assert played == ["discard 9s", "discard 5z", "discard 1m"]
    live = game.screen.live
    press("e", "1")
    game.until(lambda _: live.table.emotes)
    press("s", "1")
    game.until(lambda _: live.table.switches.always_win)
