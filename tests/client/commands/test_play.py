import os
import subprocess
import sys

import psutil
import pytest

from tests.harness.waiting import eventually

GAME = [sys.executable, "-m", "mahjong_client"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.slow
def test_no_display_gives_a_sentence_and_no_traceback(data_dir, stock_private_server):
    stock_private_server(data_dir)
    screens = ("SDL_VIDEODRIVER", "DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR")
    environment = {name: value for name, value in os.environ.items() if name not in screens}
    ended = subprocess.run(GAME, env=environment, capture_output=True, text=True, timeout=60)
    assert ended.returncode == 1
    assert "no display" in ended.stderr
    assert "Traceback" not in ended.stderr


@pytest.mark.slow
def test_with_no_audio_the_game_runs_and_its_server_stops_when_it_is_killed(data_dir):
    game = subprocess.Popen(GAME, env=os.environ | {"SDL_AUDIODRIVER": "none-such"})
    try:
        eventually((data_dir / "preferences.json").exists, timeout=60)
        [server] = psutil.Process(game.pid).children()
    finally:
        game.kill()
        game.wait()
    eventually(lambda: not server.is_running() or server.status() == psutil.STATUS_ZOMBIE)
