import os
import subprocess
import sys
from types import SimpleNamespace

import psutil
import pytest

from mahjong_client import cli
from mahjong_client.api import Client
from mahjong_client.commands import bot
from mahjong_client.local.private_server import PrivateServer
from mahjong_engine.registry import RACE_GAMES
from tests.harness.waiting import eventually

GAME = [sys.executable, "-m", "mahjong_client"]


def test_two_bots_at_once_play_on_the_private_server(data_dir):
    players = [
        subprocess.Popen([*GAME, "bot"], stdout=subprocess.PIPE, text=True) for _ in range(2)
    ]
    for player in players:
        assert "Saved as run" in player.communicate()[0]
        assert player.returncode == 0
    assert (data_dir / "private-server.log").read_text() == ""


def test_the_bot_keeps_one_name_on_a_server(server, capsys):
    cli.main(["--server", server.url, "bot", "--seed", "game-0"])
    first = capsys.readouterr().out.splitlines()[0]
    cli.main(["bot", "--server", server.url, "--seed", "game-0"])
    assert capsys.readouterr().out.splitlines()[0] == first
    assert "played seed game-0" in first


def test_the_bot_plays_at_its_level_and_pace_and_is_marked(server, capsys, monkeypatch):
    waits = []
    monkeypatch.setattr(bot, "time", SimpleNamespace(monotonic=lambda: 0, sleep=waits.append))
    cli.main(["bot", "--server", server.url, "--seed", "game-0", "--level", "novice", "--paced"])
    run = server.get(f"/runs/{capsys.readouterr().out.split()[-2]}").json()
    match = RACE_GAMES["match"]
    plan = match.bot_moves(match.start(run["deal"]), "novice", "game-0")
    assert list(zip(run["moves"], waits, strict=True)) == [(move, ms / 1000) for move, ms in plan]
    assert (run["bot"], run["result"]["status"]) == (True, "unranked")


def test_top_lines_up_names_in_any_script(server, clock, capsys):
    for name in ["李雷", "Abcd"]:
        player = server.join(name)
        player.play(player.daily(), clock, 0, ["a1b1", "resign"])
    cli.main(["top", "--server", server.url])
    title, _, *rows = capsys.readouterr().out.splitlines()
    assert title.endswith("2 players")
    assert [row.split()[1] for row in rows] == server.standing()
    assert len({len(row.replace("李雷", "Abcd")) for row in rows}) == 1


@pytest.mark.parametrize(
    ("arguments", "sentence"),
    [
        (["--day", "2001-01-01"], "no daily for"),
        (["--around", "Nobody"], "not on this board"),
        (["--game", "solitaire", "--board", "ratings"], "has no ratings board"),
    ],
)
def test_a_refused_command_ends_with_a_sentence(server, arguments, sentence):
    with pytest.raises(SystemExit, match=sentence):
        cli.main(["top", "--server", server.url, *arguments])


def test_an_unusable_data_folder_is_named(monkeypatch):
    monkeypatch.setenv("MAHJONG_DATA_DIR", f"{__file__}/data")
    with pytest.raises(SystemExit, match="Set MAHJONG_DATA_DIR"):
        cli.main(["top"])


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_no_display_gives_a_sentence_and_no_traceback():
    screens = ("SDL_VIDEODRIVER", "DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR")
    environment = {name: value for name, value in os.environ.items() if name not in screens}
    ended = subprocess.run(GAME, env=environment, capture_output=True, text=True, timeout=60)
    assert ended.returncode == 1
    assert "no display" in ended.stderr
    assert "Traceback" not in ended.stderr


def test_with_no_audio_the_game_runs_and_its_server_stops_when_it_is_killed(data_dir):
    game = subprocess.Popen(GAME, env=os.environ | {"SDL_AUDIODRIVER": "none-such"})
    try:
        eventually((data_dir / "preferences.json").exists, timeout=60)
        [server] = psutil.Process(game.pid).children()
    finally:
        game.kill()
        game.wait()
    eventually(lambda: not server.is_running() or server.status() == psutil.STATUS_ZOMBIE)


def test_a_private_server_that_dies_comes_back_at_its_address(tmp_path, stock_private_server):
    stock_private_server(tmp_path)
    private = PrivateServer(tmp_path)
    try:
        with Client(private.start()) as client:
            client.join("East")
            with client.play(client.start_practice()) as live:
                private._process.kill()
                live.resign()
                assert live.wait(60).ended == "resigned"
    finally:
        private.stop()
