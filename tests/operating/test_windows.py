"""What Windows needs, as far as any system can show it."""

import socket
import subprocess
import sys
from contextlib import ExitStack
from http.client import HTTPConnection
from pathlib import Path

import pytest

from mahjong_client.errors import LocalError
from mahjong_client.local.private_server import PrivateServer
from tests.harness.waiting import eventually

SERVING_AS_ON_WINDOWS = """
import asyncio, socket
from mahjong_server.ops.serving import process, windows

process._IS_WINDOWS, windows.MOST_CONNECTIONS = True, 3
process.UVICORN_OPTIONS["lifespan"] = "off"
accept, failures = socket.socket.accept, [OSError(64, "The network name is no longer available")]

def accept_after_a_failure(listener):
    if failures:
        raise failures.pop()
    return accept(listener)

async def app(scope, receive, send):
    is_right = isinstance(asyncio.get_running_loop(), asyncio.SelectorEventLoop) and not failures
    await send({"type": "http.response.start", "status": 204 if is_right else 500})
    await send({"type": "http.response.body"})

socket.socket.accept, factory = accept_after_a_failure, lambda: app
process.serve("__main__:factory", process.listen("127.0.0.1", 0), 1, stop_with_parent=True)
"""

COLLECTING_WITHOUT_UNIX = """
import builtins, sys, pytest
UNIX_ONLY = {"fcntl", "grp", "pty", "pwd", "resource", "syslog", "termios", "tty", "uvloop"}
usual = builtins.__import__

def without_unix(name, globals=None, *more, **named):
    importer = (globals or {}).get("__name__", "")
    if name in UNIX_ONLY and importer.startswith(("mahjong_", "tests", "benchmarks", "deploy")):
        raise ModuleNotFoundError(name)
    return usual(name, globals, *more, **named)

builtins.__import__ = without_unix
sys.exit(pytest.main(["--collect-only", "-qqq"]))
"""


def status_from(connection):
    try:
        connection.request("GET", "/")
        with connection.getresponse() as response:
            return response.status
    except OSError:
        connection.close()
        return None


@pytest.mark.slow
def test_the_server_outlasts_a_failed_accept_and_more_connections_than_select_takes():
    command, pipe = [sys.executable, "-c", SERVING_AS_ON_WINDOWS], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe) as server, ExitStack() as closing:
        port = int(server.stdout.readline().rpartition(b":")[2])
        held = [HTTPConnection("127.0.0.1", port, timeout=20) for _ in range(4)]
        for connection in held:
            closing.callback(connection.close)
        for connection in held[:3]:
            eventually(lambda connection=connection: status_from(connection) == 204)
        with socket.create_connection(("127.0.0.1", port), timeout=4) as one_too_many:
            assert one_too_many.recv(1) == b""
        held[0].close()
        eventually(lambda: status_from(held[3]) == 204)


def test_the_private_server_is_out_of_reach_of_ctrl_c(tmp_path, monkeypatch):
    asked = {}

    def refuse(command, **options):
        asked.update(options)
        raise OSError

    monkeypatch.setattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0x200, raising=False)
    monkeypatch.setattr(subprocess, "Popen", refuse)
    with pytest.raises(LocalError):
        PrivateServer(tmp_path).start()
    assert (asked["creationflags"], asked["start_new_session"]) == (0x200, True)


@pytest.mark.slow
def test_every_test_module_loads_without_the_modules_that_only_unix_has():
    command, root = [sys.executable, "-c", COLLECTING_WITHOUT_UNIX], Path(__file__).parents[2]
    collected = subprocess.run(command, cwd=root, capture_output=True, text=True)
    assert collected.returncode == 0, collected.stdout
