"""What a host hands out, in the window."""

import pygame
import pytest

from mahjong_client.screens.account.sign_in import JoinScreen
from mahjong_client.ui import clipboard
from tests.harness.waiting import eventually

pytestmark = pytest.mark.slow


def test_an_invitation_pasted_for_a_name_joins_its_own_server(start_server, open_game, admin):
    elsewhere, club = start_server(), start_server(invite_only=True)
    admin("name", "Fifth Floor")
    eventually(lambda: club.get("/server").json()["name"])
    link = admin("invite", "--address", club.url).strip()
    game = open_game(elsewhere.url)
    game.reach(JoinScreen)
    game.type(f"Come and play: {link}")
    game.see("Fifth Floor You are invited")
    game.type("Mei")
    assert "Fifth Floor" in game.see("Race today’s deck")
    assert (game.context.session.server, game.context.session.name) == (club.url, "Mei")

    admin("notice", "Club night is Friday")
    eventually(lambda: club.get("/server").json()["notice"])
    game.screen.enter()
    game.see("Club night is Friday")


def test_a_newcomer_is_told_the_servers_name(start_server, open_game, admin):
    club = start_server()
    admin("name", "Fifth Floor")
    eventually(lambda: club.get("/server").json()["name"])
    open_game(club.url).see("Fifth Floor What shall we call you?")


def test_a_way_back_pasted_on_home_gives_a_new_recovery_code(
    start_server, open_game, admin, monkeypatch
):
    server = start_server()
    server.join("Lost")
    link = admin("way-back", "Lost", "--address", server.url)
    monkeypatch.setattr(clipboard, "paste", lambda: link)
    game = open_game(server.url).join("Other")
    game.press(pygame.K_v, mod=pygame.KMOD_CTRL)
    game.click("Link")
    shown = game.see("Your new recovery code")
    code = game.context.session.player.recovery_code
    assert code in shown
    assert server.post("/sessions", name="Lost", recovery_code=code).is_success
    game.click("I have kept it")
    assert "Lost" in game.see("Race today’s deck")
