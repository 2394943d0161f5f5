"""Making a “Beat my time” link in the window, and following one."""

import pygame
import pytest

from mahjong_client.commands import arguments
from mahjong_client.errors import LocalError
from mahjong_client.screens.account.sign_in import JoinScreen
from mahjong_client.screens.play.challenge import ChallengeScreen
from mahjong_client.screens.play.daily_intro import DailyIntroScreen
from mahjong_client.screens.profiles.screen import ProfileScreen
from mahjong_client.ui import clipboard


@pytest.fixture
def copied(monkeypatch):
    texts = []
    monkeypatch.setattr(clipboard, "copy", lambda text: texts.append(text) or True)
    monkeypatch.setattr(clipboard, "paste", lambda: texts[-1])
    return texts


def finished(server, clock, start="practice"):
    friend = server.join("Mei")
    run = getattr(friend, start)()
    friend.play(run, clock, 0)
    return run


def link_to(server, run):
    return f"{server.url}/beat/{run['id']}"


def test_a_pasted_link_races_its_ghost_whichever_is_usual_and_the_result_makes_a_link(
    game, server, clock, copied
):
    run = finished(server, clock)
    with game.context.preferences.edit() as stored:
        stored.ghost = None
    game.click("Practice")
    game.click("Seed")
    game.type(f"<{link_to(server, run)}>")
    game.see("Beat Mei’s time")
    game.click("Race the ghost")
    game.see("GHOST Level Mei")
    own = game.screen.live.run
    assert (own.deal, own.ranked) == (run["deal"], False)

    game.click("Resign")
    game.click("Resign")
    game.click("Beat my time")
    assert copied == [f"{server.url}/beat/{own.id}"]
    game.click("Play again")
    game.until(lambda text: "Resigned" not in text and "GHOST Level Mei" in text)
    assert game.screen.live.run.id != own.id


def test_a_link_to_a_daily_that_is_still_secret_leads_to_the_ranked_try(
    game, server, clock, copied
):
    copied.append("Nothing of use")
    game.press(pygame.K_v, mod=pygame.KMOD_CTRL)
    game.see("holds no")
    copied.append(
        f"Mahjong Match #1\nRank 1 of 1\n{link_to(server, finished(server, clock, 'daily'))}"
    )
    game.press(pygame.K_v, mod=pygame.KMOD_CTRL)
    assert "Race the ghost" not in game.see("Rank 1 of 1")
    game.click("Today’s daily")
    assert "your one ranked try" in game.reach(DailyIntroScreen)


def test_a_link_to_another_server_waits_for_a_name_there(game, shared_server, clock, copied):
    copied.append(link_to(shared_server, finished(shared_server, clock)))
    game.press(pygame.K_v, mod=pygame.KMOD_CTRL)
    game.reach(JoinScreen)
    game.type("Guest")
    game.see("Beat Mei’s time")


def test_a_replay_makes_a_link_and_its_name_opens_the_profile(game, server, clock, copied):
    run = finished(server, clock)
    game.navigator.open_replay(run["id"])
    game.click("Beat this time")
    game.click("Copy link")
    assert copied == [link_to(server, run)]
    game.click("← Back")
    game.click("Mei")
    game.reach(ProfileScreen)


def test_the_command_line_opens_a_link_on_its_own_server(server, clock, open_game, monkeypatch):
    with pytest.raises(LocalError, match="/beat/"):
        arguments.run(["beat", server.url])
    opened = []
    monkeypatch.setattr(arguments, "play", lambda *how: opened.append(open_game(*how)))
    arguments.run(["beat", link_to(server, finished(server, clock))])
    [game] = opened
    game.reach(JoinScreen)
    game.type("Guest")
    game.reach(ChallengeScreen)
    game.see("Race the ghost")
