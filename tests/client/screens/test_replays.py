import pygame
import pytest

from mahjong_client.api import Run
from mahjong_client.screens.replays.playback import RunPlayback
from mahjong_client.screens.shared.run_timeline import RunTimeline
from mahjong_client.ui.seek_bar import TRACK
from mahjong_engine.match import MatchState
from mahjong_engine.registry import SOLO_GAMES
from mahjong_protocol.problems import Code
from mahjong_protocol.replay_checks import verify
from tests.harness.servers import HOUR


@pytest.fixture
def game(game_on_shared_server):
    return game_on_shared_server


@pytest.fixture
def server(shared_server):
    return shared_server


@pytest.fixture
def run(server, clock, new_name):
    """A whole practice game by another player."""
    player = server.join(new_name())
    run = player.practice()
    player.play(run, clock, 0)
    return player.run(run)


def watch(game, run):
    game.navigator.open_replay(run["id"])


def tiles_shown(game):
    return {
        cell: s.tile for cell, s in game.screen.display.game_view.board.animation.sprites.items()
    }


def tiles_after(moves):
    state = MatchState.from_seed("game-0")
    for move in moves:
        state = state.play(move)
    return {cell: tile for cell, tile in enumerate(state.board) if tile}


def test_a_replay_plays_to_its_end_and_can_be_watched_again(game, run):
    watch(game, run)
    game.click("8×")
    game.see("Watch again")
    assert tiles_shown(game) == tiles_after(run["moves"])
    game.click("½×")
    game.press(pygame.K_SPACE, pygame.K_SPACE)
    assert "Move 0 of" in game.text()
    assert tiles_shown(game) == tiles_after([])


def test_stepping_and_scrubbing_show_the_true_board(game, run):
    moves = run["moves"]
    watch(game, run)
    game.see(run["player"])
    game.press(pygame.K_LEFT, pygame.K_HOME)
    for made in range(1, 6):
        game.click("Step →")
        assert tiles_shown(game) == tiles_after(moves[:made])
    game.press(pygame.K_END, pygame.K_LEFT)
    assert f"Move {len(moves) - 1} of {len(moves)}" in game.text()
    game.mouse(pygame.MOUSEBUTTONDOWN, TRACK.midleft)
    game.mouse(pygame.MOUSEMOTION, (TRACK.centerx, 300))
    game.text()
    made = game.screen.display.playback.moves_made
    assert len(moves) // 4 < made < 3 * len(moves) // 4
    assert tiles_shown(game) == tiles_after(moves[:made])
    game.mouse(pygame.MOUSEBUTTONUP, TRACK.center)
    game.press(pygame.K_LEFT, mod=pygame.KMOD_SHIFT)
    assert "Move 0 of" in game.text()


def test_playback_keeps_the_runs_pace_but_cuts_an_idle_hour_short(run):
    timed = {"moves": ["c5d5", "c5c4", "expire"], "times_ms": [0, 4_000, HOUR]}
    playback = RunPlayback(RunTimeline.of(Run(**run | timed)))
    playback.step(1)
    playback.advance(9_000)
    assert playback.clock_ms == 0, "stepping pauses"
    playback.toggle()
    playback.change_speed(1)
    playback.advance(1_999)
    assert (playback.moves_made, playback.clock_ms) == (1, 3_998)
    playback.advance(1)
    assert playback.moves_made == 2
    playback.advance(5_000)
    assert (playback.clock_ms, playback.is_playing) == (HOUR, False)


def test_a_solitaire_replay_skips_pauses_and_can_be_tried_again_anywhere(
    game, server, clock, new_name
):
    player, rules = server.join(new_name()), SOLO_GAMES["solitaire"]
    run = player.post("/runs", game="solitaire", mode="practice", seed="lantern 1").json()
    first, second, third, *_ = rules.demo_moves(rules.start(run["deal"]))
    player.play(run, clock, 0, [first, "pause", "resume", second, third, "resign"])
    watch(game, run)
    game.see(run["player"])
    game.press(pygame.K_LEFT, pygame.K_HOME, pygame.K_RIGHT, pygame.K_RIGHT)
    assert "Move 2 of 3" in game.text()
    game.click("Try again from here")
    game.see("Leave")
    assert list(game.screen.live.moves) == [first, second]


def test_saving_twice_keeps_both_files_and_says_where(game, run, data_dir):
    watch(game, run)
    for ending in ["", "-2"]:
        name = f"match-practice-{run['id'][:8]}{ending}.json"
        game.click("Save")
        game.see(f"Saved {name} in")
        assert verify((data_dir / "downloads" / name).read_bytes()).replay.moves == run["moves"]


def test_a_folder_that_cannot_be_written_is_named(game, run, data_dir):
    (data_dir / "downloads").write_text("in the way")
    watch(game, run)
    game.click("Save")
    game.see("Cannot save in")


def test_a_hidden_run_gets_the_servers_sentence(game, server, clock, new_name, see_refusal):
    player = server.join(new_name())
    run = player.daily()
    player.play(run, clock, 0)
    watch(game, run)
    see_refusal(game, Code.RUN_HIDDEN)


def test_an_open_run_with_no_moves_can_be_looked_at_but_not_saved(game, server, new_name):
    watch(game, server.join(new_name()).practice())
    assert "still open" in game.see("Move 0 of 0")
    assert not {"Play", "Save", "Coach", "Try again from here"} & {
        c.label for c in game.screen.controls() if c.enabled
    }
