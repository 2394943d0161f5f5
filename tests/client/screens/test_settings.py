"""Volume and full screen, and what a newcomer is shown and offered."""

import json

import pytest

from mahjong_art.match_guide import LESSONS
from mahjong_client.local.preferences import PreferencesFile
from mahjong_client.render.sound import Cue
from mahjong_client.screens.home.screen import HomeScreen
from mahjong_client.screens.profiles.screen import ProfileScreen

OFFER = "First time? Take the one-minute tutorial"


def test_volume_and_full_screen_take_effect_and_outlast_the_window(game, server, open_game):
    game.click("Settings")
    for label in "Louder", *["Quieter"] * 6, "Louder", "Full screen":
        game.click(label)
    game.stop()

    game = open_game(server.url)
    game.reach(HomeScreen)
    assert game.app.window.native.size != (640, 400)
    sounds = game.context.sounds
    sounds.play(Cue.SWAP)
    assert (sounds.volume, sounds._loaded[Cue.SWAP].get_volume()) == (50, 0.25)


@pytest.mark.parametrize(
    ("stored", "volume"), [({}, 100), ({"volume": 250}, 100), ({"volume": -1}, 0)]
)
def test_preferences_open_with_no_volume_or_an_impossible_one(tmp_path, stored, volume):
    (tmp_path / "preferences.json").write_text(json.dumps({"version": 1, **stored}))
    file = PreferencesFile(tmp_path)
    assert (file.notice, file.current.volume, file.current.full_screen) == (None, volume, False)


def test_the_tutorial_is_offered_before_a_first_ranked_try_until_it_is_done(game):
    game.click("Race today’s deck")
    game.click(OFFER)
    for lesson in LESSONS:
        for move in lesson.solution:
            game.swap(move)
        game.click("Done" if lesson is LESSONS[-1] else "Next")
    assert OFFER not in game.see("Ready?")
    game.click("Deal")
    assert "Score" not in game.see("TIME TO LOOK")


def test_a_leader_on_home_opens_their_profile(server, clock, open_home):
    leader = server.join("Mei")
    leader.play(leader.daily(), clock, 0)
    game = open_home(server, "East")
    game.click("Mei")
    game.reach(ProfileScreen)
