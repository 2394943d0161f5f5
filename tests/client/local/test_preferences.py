import json

import pytest

from mahjong_client.errors import LocalError
from mahjong_client.local.preferences import PreferencesFile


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
