from contextlib import ExitStack
from datetime import datetime

import pygame
import pytest

from mahjong_client.api import Client
from mahjong_client.errors import LocalError
from mahjong_client.screens.home.screen import HomeScreen
from mahjong_client.screens.play.race import TournamentRoundScreen
from mahjong_client.screens.replays.screen import ReplayScreen
from mahjong_client.screens.shared.invitations import Invitation
from mahjong_client.screens.tournaments.screen import TournamentScreen
from mahjong_client.screens.tournaments.start_times import read_start
from mahjong_protocol.tournament_words import STAY_HERE
from tests.harness.servers import ThreadServer
from tests.harness.tournaments import HUMAN_MS, create, turn_to_go


@pytest.fixture
def server(sqlite_url, running, clock):
    return running(ThreadServer(clock, database_url=sqlite_url))


def new_code(player, clock, **chosen):
    return create(player, clock, **chosen).json()["tournament"]["code"]


@pytest.fixture
def rival(server):
    with Client(server.url) as client, ExitStack() as stack:
        client.join("Bo")
        yield client, lambda code: stack.enter_context(client.enter_tournament(code))


@pytest.mark.parametrize("typed", ["19:30", "7:30 PM", "7.30p.m.", " 1930", "１９：３０"])
def test_a_start_is_read_however_it_is_typed(typed):
    assert read_start("2027/3/4", typed) == datetime(2027, 3, 4, 19, 30).astimezone()


@pytest.mark.parametrize(
    ("day", "time"),
    [("2027-02-30", "1"), ("4/3/27", "1"), ("2027-03-04", "13 pm"), ("2027-03-04", "")],
)
def test_a_start_that_is_none_says_how_to_type_one(day, time):
    with pytest.raises(LocalError, match="Type the"):
        read_start(day, time)


def test_a_tournaments_link_is_an_invitation():
    link = "https://example.org/mahjong/tournaments/BCDFGHJKMN"
    assert str(Invitation.read(f"Come along ({link.lower()}).")) == link
    assert Invitation.read("bcdfg hjkmn") == (None, "BCDFGHJKMN")


@pytest.mark.slow
def test_creating_racing_the_podium_a_replay_and_the_win_on_a_profile(
    open_game, server, clock, rival, data_dir
):
    game, (client, enter) = open_game(server.url).join("Ada"), rival
    for label in "Tournaments", "Create one", "Sprint", "2", "10 s", "In 2 min", "Everyone here":
        game.click(label)
    game.click("Create")
    game.see("A name needs at least one character")
    game.click("Such as Friday Cup")
    game.type("Tea Cup")
    assert "Sprint · 2 rounds, 10 s apart" in game.reach(TournamentScreen)
    game.click("Join")
    game.see(STAY_HERE)
    game.click("Add to calendar")
    game.see("Saved tournament-")
    [listed] = client.tournaments().current
    live = enter(listed.code)
    for number in 1, 2:
        game.click("Points and ties")
        game.see("winner gets 100 points")
        turn_to_go(server, clock, listed.code, here=2)
        assert f"Round {number} of 2 · Tea Cup" in game.reach(TournamentRoundScreen)
        with client.play(live.next_run(20)) as run:
            run.resign()
            run.wait()
        game.see("Resigned")
        clock.advance(HUMAN_MS)
        game.play()
        game.see("Place 1 · 100 points" if number == 1 else "Won by Ada")
    game.click("Save as CSV")
    game.see(".csv")
    assert {file.suffix for file in (data_dir / "downloads").iterdir()} == {".csv", ".ics"}
    game.click("Ada in round 2")
    game.reach(ReplayScreen)
    game.press(pygame.K_ESCAPE)
    for label in "Ada", "Tournaments", "Tea Cup":
        game.click(label)
    game.see("You came 1 of 2, with 200 points.")


@pytest.mark.slow
def test_a_link_joins_and_closing_the_game_comes_back_to_the_round(open_game, server, clock, rival):
    code = new_code(server.join("Host"), clock)
    rival[1](code)
    game = open_game(server.url).join("Ada")
    game.click("Live race")
    game.click("Code or invitation")
    game.type(f"{server.url}/tournaments/{code}")
    game.see(STAY_HERE)
    game.press(pygame.K_ESCAPE)
    game.see("Step away?")
    turn_to_go(server, clock, code, here=2)
    game.reach(TournamentRoundScreen)
    run_id = game.screen.live.run.id
    game.stop()
    again = open_game()
    again.reach(TournamentRoundScreen)
    assert again.screen.live.run.id == run_id


@pytest.mark.slow
def test_long_lists_and_standings_turn_pages(open_game, server, clock, monkeypatch):
    monkeypatch.setattr("mahjong_server.infra.limits.TOURNAMENTS_PER_PLAYER", 9)
    host = server.join("Host")
    codes = [new_code(host, clock, name=f"Cup {n}", public=True) for n in range(8)]
    for number in range(22):
        server.join(f"Player {number}").post(f"/tournaments/{codes[-1]}/join")
    game = open_game(server.url).join("Ada")
    game.reach(HomeScreen)
    for label in "Tournaments", "↓ More", "Cup 7", "Join":
        game.click(label)
    assert "Player 9" in game.see("Ada")
    game.click("↓ Lower")
    game.click("↓ Lower")
    assert "Player 19" not in game.see("Player 21")
    game.click("Leave the tournament")
    game.click("Leave")
    game.see("22 PLAYERS")
