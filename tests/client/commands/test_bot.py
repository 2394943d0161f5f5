import subprocess
import sys
from types import SimpleNamespace

import pytest

from mahjong_client import cli
from mahjong_client.commands import bot
from mahjong_engine.registry import RACE_GAMES
from mahjong_server.infra.clock import system_clock
from tests.harness.servers import ThreadServer

GAME = [sys.executable, "-m", "mahjong_client"]


@pytest.fixture
def server(shared_server):
    return shared_server


@pytest.mark.slow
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


def test_the_bot_says_when_it_needs_an_invitation(sqlite_url, running):
    server = running(ThreadServer(system_clock, database_url=sqlite_url, invite_only=True))
    with pytest.raises(SystemExit, match="invitation") as ended:
        cli.main(["bot", "--server", server.url])
    assert ended.value.__context__.__cause__.code == "invite_needed"
