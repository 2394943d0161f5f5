import pygame

from mahjong_client.screens.account.sign_in import JoinScreen
from mahjong_protocol.problems import Code
from tests.harness.relay import Relay


def test_a_taken_name_offers_the_recovery_code(server, open_game, see_refusal):
    owner = server.join("Zoë")
    game = open_game(server.url)
    game.reach(JoinScreen)
    game.type("ZOË")
    see_refusal(game, Code.NAME_TAKEN)
    game.click("I have a recovery code")
    game.type("wrong")
    see_refusal(game, Code.WRONG_RECOVERY_CODE)
    game.press(pygame.K_a, mod=pygame.KMOD_CTRL)
    game.type(owner.recovery_code.lower())
    assert "Zoë" in game.see("Race today’s deck")
    game.click("Settings")
    assert owner.recovery_code not in game.text()
    game.click("Show")
    game.see(owner.recovery_code)


def test_sign_ins_are_kept_for_each_server(game, server, running):
    elsewhere = running(Relay(server.port, prefix="/mahjong")).address
    home = f"127.0.0.1:{server.port}"
    game.click(home)
    game.type(f" {elsewhere}/ ")
    assert elsewhere in game.join("West").text()
    game.click(elsewhere)
    game.click(home)
    assert "East" in game.see("Race today’s deck")


def test_a_token_that_the_server_has_forgotten_leads_back_to_joining(game):
    game.context.session.client.token = "forgotten"
    game.click("Settings")
    game.click("← Back")
    game.see("no longer knows your sign-in")
    assert [player.name for player in game.context.session.known_players] == ["East"]
