"""A server of the player's own: a child process on loopback, with SQLite in the data folder.

Each window starts its own. They share the database safely, as any two server processes do.
"""

import os
import socket
import subprocess
import sys
import threading
import warnings
from contextlib import suppress
from pathlib import Path

from tzlocal import get_localzone_name

from mahjong_client.errors import LocalError
from mahjong_client.local.folders import unwritable

PRIVATE = "private"
"""Stands for the private server wherever an address would, since its port changes."""
_RESTARTS = 3
_HOSTING_PORTS = range(8765, 8775)


class PrivateServer:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = threading.Lock()
        self._process: subprocess.Popen[str] | None = None
        self._is_loading = False
        self._log_path = folder / "private-server.log"
        self.is_open_to_network = False
        self.port = 0
        self._restarts_left = _RESTARTS

    def begin_loading(self) -> None:
        """Launch the process early. `start` waits for it, and reports any failure."""
        with self._lock, suppress(LocalError):
            self._spawn()

    def start(self) -> str:
        """Its address, once it is serving. It may be running already."""
        with self._lock:
            if self._process is None or self._process.poll() is not None:
                self._spawn()
            if self._is_loading:
                self._wait_until_serving()
        return f"http://127.0.0.1:{self.port}"

    def open_to_network(self) -> None:
        """Start again where other computers can reach it, until it is closed or stopped."""
        self.stop()
        # The same port each time if possible, since friends' sign-ins are kept by address.
        self.port = next(filter(_is_free, _HOSTING_PORTS), 0)
        self.is_open_to_network = True
        try:
            self.start()
        except LocalError:
            self.is_open_to_network = False
            raise

    def close_to_network(self) -> None:
        self.stop()
        self.is_open_to_network = False
        self.start()

    def stop(self) -> None:
        with self._lock:
            process, self._process = self._process, None
        if process and process.stdin:
            process.stdin.close()
            try:
                process.wait(timeout=8)
            except subprocess.TimeoutExpired:
                process.kill()

    def _spawn(self) -> None:
        # -P keeps files in the working folder from being imported in place of ours.
        command = [sys.executable, "-P", "-m", "mahjong_server", "serve", "--stop-with-parent"]
        host = "0.0.0.0" if self.is_open_to_network else "127.0.0.1"
        try:
            with self._log_path.open("a") as log:
                self._process = subprocess.Popen(
                    [*command, "--host", host, "--port", str(self.port)],
                    env=self._environment(),
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=log,
                    text=True,
                    # Ctrl-C is for the game, which then stops it. Each system heeds one of these.
                    start_new_session=True,
                    creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
                )
        except OSError as error:
            raise unwritable(self._log_path, error) from error
        self._is_loading = True

    def _wait_until_serving(self) -> None:
        process, log_path, self._is_loading = self._process, self._log_path, False
        assert process
        assert process.stdout
        with process.stdout as output:
            announcement = output.readline()
        if not announcement:
            process.wait()
            cause = log_path.read_text(errors="replace").strip().rpartition("\n")[2]
            raise LocalError(f"The private server did not start. {cause} (See {log_path}.)")
        self.port = int(announcement.rpartition(":")[2])
        threading.Thread(target=self._restart_if_it_dies, args=[process], daemon=True).start()

    def _restart_if_it_dies(self, process: subprocess.Popen[str]) -> None:
        """Start it again on the same port if it dies, so that a run in progress carries on."""
        process.wait()
        with self._lock, suppress(LocalError):
            if self._process is process and self._restarts_left:
                self._restarts_left -= 1
                self._spawn()
                self._wait_until_serving()

    def _environment(self) -> dict[str, str]:
        return {
            **os.environ,
            "MAHJONG_DATABASE_URL": f"sqlite:///{self._folder / 'private.db'}",
            "MAHJONG_REDIS_URL": "",
            "MAHJONG_WEBHOOK_URL": "",
            "MAHJONG_PUBLIC_URL": "",
            "MAHJONG_ROOT_PATH": "",
            "MAHJONG_INVITE_ONLY": "",
            "MAHJONG_LOG_LEVEL": "warning",
            "MAHJONG_TIMEZONE": os.environ.get("MAHJONG_TIMEZONE") or _local_zone(),
        }


def _is_free(port: int) -> bool:
    with suppress(OSError), socket.create_server(("0.0.0.0", port)):
        return True
    return False


def _local_zone() -> str:
    with warnings.catch_warnings(action="ignore"), suppress(LookupError, ValueError, OSError):
        return get_localzone_name() or "UTC"
    return "UTC"
