import json

import pytest

from mahjong_client.api import Client, Refused
from mahjong_client.screens.account.sign_in import InviteCodeScreen, JoinScreen
from mahjong_protocol.problems import Code
from mahjong_server.cli import main
from mahjong_server.infra.clock import system_clock
from tests.harness.servers import ThreadServer


@pytest.fixture
def admin(sqlite_url, monkeypatch, capsys):
    def run(*arguments):
        capsys.readouterr()
        with monkeypatch.context() as patch:
            patch.setenv("MAHJONG_DATABASE_URL", sqlite_url)
            main(["admin", *arguments])
        return capsys.readouterr().out

    return run


def open_account(game):
    game.click("Settings")
    game.click("Manage")
    game.see("This computer")


def test_the_game_asks_for_an_invitation_when_the_server_does(
    sqlite_url, running, open_game, admin, see_refusal
):
    server = running(ThreadServer(system_clock, database_url=sqlite_url, invite_only=True))
    game = open_game(server.url)
    assert "nvitation" not in game.reach(JoinScreen)
    game.type("East")
    game.reach(InviteCodeScreen)
    game.type("guess")
    see_refusal(game, Code.WRONG_INVITE)
    game.click("← Back")
    game.click("Start playing")
    game.reach(InviteCodeScreen)
    game.type(admin("invite").strip().lower())
    assert "East" in game.see("Race today’s deck")


def test_a_player_revokes_other_sign_ins_and_then_signs_out(game, server):
    player = game.context.session.player
    with Client(server.url) as older, Client(server.url) as newer:
        for client in (older, newer):
            client.sign_in("East", player.recovery_code)
        open_account(game)
        game.click("Revoke")
        game.until(lambda screen: screen.count("Mahjong Race on") == 1)
        with pytest.raises(Refused):
            newer.me()
        assert older.me().name == "East"
        game.click("Sign out everywhere else")
        game.until(lambda screen: "Mahjong Race on" not in screen)
    game.click("Sign out")
    game.see(player.recovery_code)
    game.click("Sign out")
    game.reach(JoinScreen)
    assert game.context.session.known_players == []
    with Client(server.url, player.token) as stale, pytest.raises(Refused):
        stale.me()


def test_a_player_downloads_their_data_and_must_type_their_name_to_delete_it(
    game, server, data_dir
):
    open_account(game)
    game.click("Download my data")
    game.see("Saved mahjong-race-export.json")
    [saved] = (data_dir / "downloads").iterdir()
    assert json.loads(saved.read_bytes())["name"] == "East"

    game.click("Delete my account…")
    game.type("Eas")
    assert not game.screen.is_busy
    assert server.get("/profiles/match", name="East").is_success
    game.type("t")
    game.reach(JoinScreen)
    assert server.get("/profiles/match", name="East").status_code == 404


def test_deleting_asks_for_a_recovery_code_that_has_been_reset(game, admin):
    code = admin("reset-code", "East").splitlines()[0].split()[-1]
    open_account(game)
    game.click("Delete my account…")
    game.type("East")
    game.see("Type the new one")
    game.type(code)
    game.reach(JoinScreen)


def test_the_game_learns_of_a_rename_and_tells_of_a_ban(game, server, admin):
    admin("rename", "East", "Dawn")
    game.navigator.connect(server.url)
    assert "Dawn" in game.see("Race today’s deck")
    assert [player.name for player in game.context.session.known_players] == ["Dawn"]
    admin("ban", "Dawn", "--reason", "Used a solver.")
    game.navigator.connect(server.url)
    game.see("banned from this server. The reason given: Used a solver.")
