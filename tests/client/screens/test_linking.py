from datetime import UTC, datetime

import pygame

from mahjong_client.api import Client
from mahjong_client.screens.account.sign_in import JoinScreen
from mahjong_protocol.problems import Code
from tests.harness.scanning import scanned_in_window


def test_the_window_shows_a_code_until_it_runs_out_or_is_used(game, server):
    game.click("Settings")
    game.click("Link a device")
    old = game.until(lambda _: game.screen.code)
    game.screen._expires_at = datetime.now(UTC)
    game.click("Show a new code")
    code = game.until(lambda _: game.screen.code)
    assert code != old
    assert code in game.text()
    assert scanned_in_window(game) == [f"{server.url}/link#{code}"]

    with Client(server.url) as other:
        assert other.sign_in_by_link(code).name == other.me().name == "East"
    assert code not in game.see("now plays as East")


def test_a_code_links_the_window_which_then_asks_for_the_recovery_code_to_delete(
    server, open_game, see_refusal
):
    player = server.join("Zoë")
    game = open_game(server.url)
    game.reach(JoinScreen)
    game.click("I have a link code")
    game.type("AAAA-AAAA")
    see_refusal(game, Code.WRONG_LINK_CODE)
    game.press(pygame.K_a, mod=pygame.KMOD_CTRL)
    game.type(player.post("/me/link-code").json()["code"].lower())
    assert "Zoë" in game.see("Race today’s deck")

    game.click("Settings")
    assert not any(c.enabled for c in game.screen.controls() if c.label in ("Show", "Copy"))
    game.click("Manage")
    game.click("Delete my account…")
    game.type(player.recovery_code)
    game.reach(JoinScreen)
    assert player.get("/me").status_code == 401


def test_a_rooms_qr_code_is_its_invitation_and_gives_way_to_the_countdown(game, server):
    game.click("Live race")
    game.click("Private room")
    game.click("+ Novice bot")
    room = game.screen
    invitation = f"{server.url}/rooms/{room.live.room.code}"
    assert scanned_in_window(game) == [invitation]
    game.see("Novice Bot")
    game.click("QR")
    assert invitation in scanned_in_window(game)
    room.live.ready()
    game.until(lambda _: room.live.room.phase != "lobby" and not game.screen.is_overlay)
