"""Processes of our own, on loopback, that can be killed and brought back."""

import os
import shutil
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

import httpx
import psutil


class MissingProgram(Exception):
    pass


def free_port() -> int:
    """From below the range of outgoing connections, so that none takes it during a restart."""
    while True:
        port = 10_000 + int.from_bytes(os.urandom(2)) % 20_000
        try:
            socket.create_server(("127.0.0.1", port)).close()
        except OSError:
            continue
        return port


class Service:
    def __init__(
        self,
        command: Sequence[str],
        port: int,
        environment: Mapping[str, str] = {},
        user: str | None = None,
    ) -> None:
        self.port = port
        self.log: list[str] = []
        self._command, self._user = command, user
        self._environment = {**os.environ, **environment}
        self.start()

    def start(self) -> None:
        # Through a pipe, since a full disk is imitated by forbidding a process to write to files.
        self.process = subprocess.Popen(
            self._command,
            env=self._environment,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
            user=self._user,
            cwd="/",
        )
        threading.Thread(target=self.log.extend, args=[self.process.stderr], daemon=True).start()
        give_up = time.monotonic() + 90
        while not self.answers():
            if self.process.poll() is not None or time.monotonic() > give_up:
                self.stop()
                raise RuntimeError(f"{self._command[0]} did not start: {self.log[-9:]}")
            time.sleep(0.05)

    def answers(self) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def stop(self) -> None:
        """By SIGKILL, children and all."""
        if self.process.poll() is None:
            parent = psutil.Process(self.process.pid)
            parent.suspend()  # So that it starts no more of them.
            children = parent.children(recursive=True)
            for process in [*children, parent]:
                process.kill()
            self.process.wait()
            psutil.wait_procs(children, timeout=2)


class Redis(Service):
    def __init__(self, folder: Path) -> None:
        program, port = shutil.which("redis-server") or shutil.which("valkey-server"), free_port()
        if program is None:
            raise MissingProgram("redis-server is not installed")
        self.url = f"redis://127.0.0.1:{port}"
        options = ["--bind", "127.0.0.1", "--port", str(port), "--save", "", "--dir", str(folder)]
        super().__init__([program, *options], port)


class Postgres(Service):
    def __init__(self, folder: Path) -> None:
        """`folder` must be one that the `postgres` user can enter, since root may not run it."""
        found = shutil.which("initdb") or max(
            Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
        )
        if found is None:
            raise MissingProgram("Postgres's initdb is not installed")
        self._programs, data, port = Path(found).resolve().parent, folder / "postgres", free_port()
        user = "postgres" if os.geteuid() == 0 else None
        data.mkdir()
        if user:
            shutil.chown(data, user)
        setup = [
            "-D",
            str(data),
            "-U",
            "postgres",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "--no-locale",
            "-N",
        ]
        subprocess.run([found, *setup], check=True, user=user, cwd="/", stdout=subprocess.DEVNULL)
        self.url = f"postgres://postgres@127.0.0.1:{port}/postgres"
        options = ["-D", str(data), "-h", "127.0.0.1", "-p", str(port), "-k", ""]
        command = [str(self._programs / "postgres"), *options]
        super().__init__(command, port, user=user)

    def answers(self) -> bool:
        ready = [str(self._programs / "pg_isready"), "-q", "-h", "127.0.0.1", "-p", str(self.port)]
        return subprocess.run(ready, check=False).returncode == 0


class GameServer(Service):
    def __init__(self, settings: Mapping[str, str]) -> None:
        port = free_port()
        self.address = f"127.0.0.1:{port}"
        command = [sys.executable, "-m", "mahjong_server", "serve", "--port", str(port)]
        super().__init__(command, port, {**settings, "MAHJONG_LOG_LEVEL": "error"})

    def answers(self) -> bool:
        try:
            return httpx.get(
                f"http://{self.address}/healthz", trust_env=False, verify=False
            ).is_success
        except httpx.TransportError:
            return False

    def memory(self) -> int:
        return int(psutil.Process(self.process.pid).memory_info().rss)
