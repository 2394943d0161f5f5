import json

import pygame
import pytest

from mahjong_client.errors import LocalError
from mahjong_client.local.preferences import PreferencesFile
from tests.harness.relay import Relay


def test_a_taken_name_offers_the_recovery_code(server, open_game):
    owner = server.join("Zoë")
    game = open_game(server.url)
    game.see("What shall we call you?")
    game.type("ZOË")
    game.see("That name is taken")
    game.click("I have a recovery code")
    game.type("wrong")
    game.see("do not go together")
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


def test_two_windows_keep_each_others_changes(tmp_path):
    one, other = PreferencesFile(tmp_path), PreferencesFile(tmp_path)
    with one.edit() as stored:
        stored.sound = False
    with other.edit() as stored:
        stored.reduced_motion = True
    saved = PreferencesFile(tmp_path).current
    assert (saved.sound, saved.reduced_motion) == (False, True)
    assert (tmp_path / "preferences.json").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_preferences_saved_another_way_read_the_same(tmp_path, encoding):
    text = json.dumps({"version": 1, "server": "http://李雷"}, indent=1, ensure_ascii=False)
    (tmp_path / "preferences.json").write_text(text, encoding, newline="\r\n")
    assert PreferencesFile(tmp_path).current.server == "http://李雷"


@pytest.mark.parametrize("damage", ['{"version": 1, "ser', "[]", '{"version": "x"}', ""])
def test_damaged_preferences_are_set_aside_and_not_lost(tmp_path, damage):
    (tmp_path / "preferences.json").write_text(damage)
    assert "were kept as" in PreferencesFile(tmp_path).notice
    assert [kept.read_text() for kept in tmp_path.glob("*.damaged-*")] == [damage]


def test_preferences_from_a_newer_release_are_left_alone(tmp_path):
    (tmp_path / "preferences.json").write_text('{"version": 99}')
    with pytest.raises(LocalError, match="newer release"):
        PreferencesFile(tmp_path)
