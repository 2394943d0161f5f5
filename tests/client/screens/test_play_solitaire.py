"""The daily table through the real window and a real server, whose clock the test turns."""

import pygame
import pytest

from mahjong_client.screens.layout_picker import past_dailies
from mahjong_client.screens.play.paused import PausedDialog
from mahjong_client.ui import clipboard
from mahjong_engine.solitaire.help import clearing_moves
from mahjong_engine.solitaire.moves import pair_taken_by
from tests.harness.servers import DAY, HOUR, ThreadServer
from tests.harness.waiting import eventually


@pytest.fixture
def server(sqlite_url, clock, running):
    """It is noon on a Monday."""
    return running(ThreadServer(clock, database_url=sqlite_url, review_rate=0))


def saved(game, live):
    game.until(lambda _: live.saved_count == len(live.moves))


def take(game, count=None):
    """By clicks, all within one frame."""
    for move in clearing_moves(game.board.state)[:count]:
        for place in pair_taken_by(move):
            game.click_at(game.board.positions.faces[place].center)
    game.app.frame()


def test_a_daily_with_a_pause_an_undo_a_hint_and_a_shuffle_scores_as_the_rules_say(
    game, server, clock
):
    game.start_daily_table()
    live, game_view = game.screen.live, game.screen.game_view
    tiles, shape = len(live.run.deal["places"]), live.run.deal["layout"]
    par_s = 3 * tiles  # Monday's.
    take(game, 2)
    game.press(pygame.K_u, pygame.K_h)
    game.touch(*game.until(lambda _: game_view.hints.hint).pair)
    game.click("Shuffle")
    game.click("Shuffle")
    game.until(lambda _: live.state.shuffles)
    saved(game, live)
    clock.advance(par_s * 1000)
    game.press(pygame.K_p)
    saved(game, live)
    clock.advance(HOUR)
    game.click("Resume")
    saved(game, live)
    clock.advance(par_s * 500)
    take(game)

    # One and a half times par earns three quarters of 250, which rounds up to 188.
    score = 500 + 188 + (150 - 15) - 60 - 120
    screen = game.see("ACHIEVEMENTS WON")
    assert (live.result.score, live.result.elapsed_ms) == (score, par_s * 1500)
    assert f"Matches {tiles // 2 + 1} · par {tiles // 2} +135 1 hint −60 1 shuffle −120" in screen
    assert f"SCORE {score} RANK #1" in screen
    assert "+25 tickets 25 in Solitaire · 1-day streak ACHIEVEMENTS WON First Table +10" in screen

    game.click("Share")
    game.see("Copied")
    time, par = ("{}:{:02}".format(*divmod(s, 60)) for s in (par_s * 3 // 2, par_s))
    title, picture, *lines = clipboard.paste().splitlines()
    assert (title, len(picture)) == ("Mahjong Solitaire #1", 10)
    assert lines == [
        f"Monday · Gentle · {shape}, {tiles} tiles",
        f"{time} against par {par} · {score} points",
        f"{tiles // 2 + 1} matches, 1 over par",
        "Rank 1 of 1 · 1-day streak",
        f"{server.url}/beat/{live.run.id}",
    ]
    game.click("Replay")
    game.click("Step →")
    game.see("Next: the marked pair")
    game.press(pygame.K_END)
    game.see(f"Worth now {score}")
    game.navigator.go_home()
    assert "1-DAY STREAK" in game.see(f"You are #1 of 1, with {score}.")


def test_a_lost_socket_covers_the_table_until_it_is_back(relay, open_game, clock):
    game = open_game(relay.address).join("East")
    game.start_daily_table()
    live = game.screen.live
    take(game, 1)
    saved(game, live)
    relay.cut()
    assert "Play on" not in game.reach(PausedDialog)
    game.press(pygame.K_p, pygame.K_RETURN)
    assert isinstance(game.screen, PausedDialog)
    relay.mend()
    game.until(lambda _: live.status == "online")
    saved(game, live)
    clock.advance(HOUR)
    game.press(pygame.K_p)
    assert not live.is_paused
    take(game, 1)
    saved(game, live)
    stored = game.context.session.client.run(live.run.id)
    assert [move.split()[0] for move in stored.moves] == ["take", "pause", "resume", "take"]
    assert stored.times_ms[-1] == 0


def test_a_closed_window_pauses_and_the_table_is_ranked_just_after_midnight(game, open_game, clock):
    game.start_daily_table()
    take(game, 3)
    saved(game, game.screen.live)
    state, client = game.board.state, game.context.session.client
    game.stop()
    eventually(lambda: client.my_runs()[0].moves[-1] == "pause")
    clock.advance(12 * HOUR + HOUR // 2)

    game = open_game()
    game.click("Leave for now")
    game.context.preferences.current.reduced_motion = True
    game.click("Resume your table")
    game.click("Resume")
    assert game.board.state == state
    take(game)
    assert "Daily of 2 March · ranked" in game.see("RANK #1")


def test_a_table_paused_for_too_long_is_finished_unranked_beside_the_new_one(game, clock):
    game.start_daily_table()
    live = game.screen.live
    game.click("Leave")
    saved(game, live)
    game.click("Leave")
    clock.advance(DAY)
    game.navigator.connect(game.context.session.server)
    game.see("Clear today’s table")
    game.context.preferences.current.reduced_motion = True
    game.click("Classic tables")
    game.click("Carry on")
    game.see("Daily of 2 March · unranked")
    game.navigator.go_home()
    game.click("Finish an old one")
    game.click("Resume")
    game.see("Daily of 2 March · unranked")
    take(game)
    assert "ticket" not in game.see("RANK Unranked")


def test_a_past_day_can_be_played_unranked_once_it_is_revealed(game, clock, monkeypatch):
    monkeypatch.setattr(past_dailies, "_BATCH", 2)
    client = game.context.session.client
    game.click("Classic tables")
    game.click("Past days")
    game.see("No past days yet")
    for _ in range(2):
        clock.advance(DAY)
        client.daily(game="solitaire")
    game.navigator.go_home()
    game.click("Classic tables")
    game.click("Past days")
    screen = game.see("Daily #2 · Easy")
    assert ("Daily #1" in screen, "Daily #3" in screen) == (False, False)
    game.press(pygame.K_PAGEDOWN)
    game.click("Daily #1 · Gentle")
    game.see("This run is not ranked.")
    game.click("Deal")
    assert "GENTLE" in game.see("Daily of 2 March · unranked")


def test_free_hints_wait_until_a_days_deck_is_no_longer_secret(game, clock):
    def play_again(after_ms):
        game.click("Resign")
        game.click("Resign")
        game.see("✓ Saved")
        clock.advance(after_ms)
        game.click("Play again")
        game.until(lambda screen: "Resigned" not in screen and game.screen.daily)

    game.start_daily()
    game.until(lambda _: game.screen.daily)
    assert not game.screen.game_view.is_practice
    play_again(12 * HOUR + HOUR // 2)
    assert not game.screen.game_view.is_practice
    play_again(HOUR // 2)
    assert game.screen.game_view.is_practice
