"""Running the app under uvicorn."""

import errno
import gc
import os
import socket
import sys
import threading

import uvicorn
from fastapi import FastAPI

from mahjong_server.body_limit import MAX_MESSAGE_BYTES
from mahjong_server.startup import StartupError


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            cause = f"Port {port} is in use. Stop what holds it, or choose another with --port."
        else:
            cause = f"Cannot listen on {host}:{port}: {error.strerror}. Check --host and --port."
        raise StartupError(cause) from error


def uvicorn_config(app: FastAPI) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        lifespan="on",
        log_config=None,
        access_log=False,
        # Without compression, this pair takes under half the memory a socket of the defaults.
        ws="websockets-sansio",
        ws_per_message_deflate=False,
        ws_max_size=MAX_MESSAGE_BYTES,
        timeout_graceful_shutdown=5,
    )


class Server(uvicorn.Server):
    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        # Rare, small collections: with the defaults, a crowd's sockets cause 200 ms pauses.
        gc.freeze()
        gc.set_threshold(50_000, 20, 20)
        for listener in sockets or ():
            host, port = listener.getsockname()[:2]
            shown = f"[{host}]" if ":" in host else host
            print(f"Mahjong Race is serving at http://{shown}:{port}", flush=True)

    def stop_when_stdin_closes(self) -> None:
        """The pipe closes however the parent ends, even by SIGKILL, on every system."""

        def watch() -> None:
            while os.read(sys.stdin.fileno(), 1024):
                pass
            self.should_exit = True

        threading.Thread(target=watch, daemon=True).start()
