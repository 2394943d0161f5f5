"""Running the app under uvicorn, in one process or several."""

import errno
import gc
import logging
import multiprocessing
import os
import signal
import socket
import sys
import tempfile
import threading
import time
from contextlib import closing, suppress
from http.client import HTTPConnection
from multiprocessing.process import BaseProcess
from typing import Any

import uvicorn

from mahjong_server.infra import limits, metrics
from mahjong_server.infra.settings import Settings
from mahjong_server.infra.startup import StartupError
from mahjong_server.ops.serving import windows
from mahjong_server.ops.serving.idle_connections import TimedConnection
from mahjong_server.ops.serving.small_reads import SocketConnection

_log = logging.getLogger(__name__)
# Young collections are kept short. A full one walks every open socket's objects, so they are rare.
_GARBAGE_THRESHOLDS = 1_000, 1, 500
_THREAD_SWITCH_S = 0.000_3  # At the usual 5 ms, a busy loop keeps SQLite's threads from running.
_WORKER_PATIENCE_S = 60  # On a busy machine, a worker can take a while just to load.
_IS_WINDOWS = sys.platform == "win32"
_OPEN_FILES_ON_MACOS = 10_240  # It refuses the very limit that it reports.


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            cause = f"Port {port} is in use. Stop what holds it, or choose another with --port."
        else:
            cause = f"Cannot listen on {host}:{port}: {error.strerror}. Check --host and --port."
        raise StartupError(cause) from error
    # Connections inherit this. Without uvloop nothing else sets it, and answers wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def allow_many_connections() -> None:
    """Each is an open file, and a process usually starts with leave for only 1,024."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (most, _OPEN_FILES_ON_MACOS):
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))
                return


def require_room_for(workers: int, settings: Settings) -> None:
    is_on_postgres = settings.database.lower().startswith("postgres")
    if workers > 1 and not (is_on_postgres and settings.redis_url):
        raise StartupError(
            "More than one worker needs Postgres, since SQLite has one writer at a time, and "
            "Redis, to share news and rate limits. Set MAHJONG_DATABASE_URL and MAHJONG_REDIS_URL, "
            "or leave --workers out."
        )


UVICORN_OPTIONS: dict[str, Any] = {
    "lifespan": "on",
    "log_config": None,
    "access_log": False,
    "proxy_headers": False,  # The app does this, from its own settings.
    "http": TimedConnection,
    "h11_max_incomplete_event_size": 4 * limits.HEAD_BYTES,  # Below this, the app refuses it.
    # Sans-I/O and without compression, a socket takes under half the memory.
    "ws": SocketConnection,
    "ws_per_message_deflate": False,
    "ws_max_size": limits.MESSAGE_BYTES,
    "timeout_graceful_shutdown": 5,
    "timeout_worker_healthcheck": _WORKER_PATIENCE_S,
}


def prepare_this_process() -> None:
    """Call it in each serving process, once the app is built."""
    if supervisor := multiprocessing.parent_process():
        threading.Thread(target=_stop_after, args=[supervisor], daemon=True).start()
    gc.freeze()  # What has been loaded lives for ever, and need not be searched for garbage.
    gc.set_threshold(*_GARBAGE_THRESHOLDS)
    sys.setswitchinterval(_THREAD_SWITCH_S)


def serve(app_factory: str, listener: socket.socket, workers: int, stop_with_parent: bool) -> None:
    allow_many_connections()
    host, port = listener.getsockname()[:2]
    threading.Thread(target=_announce_when_answering, args=[host, port], daemon=True).start()
    if workers == 1:
        options = UVICORN_OPTIONS
        if _IS_WINDOWS:  # With more workers, uvicorn chooses this loop itself.
            options, listener = options | {"loop": windows.LOOP}, windows.LimitedListener(listener)
        server = uvicorn.Server(uvicorn.Config(app_factory, factory=True, **options))
        if stop_with_parent:
            threading.Thread(target=_stop_when_stdin_closes, args=[server], daemon=True).start()
        # uvicorn raises the signal again when it is done. Being asked to stop is no failure.
        signal.signal(signal.SIGTERM, lambda *_: None)
        server.run([listener])
    else:
        with tempfile.TemporaryDirectory(prefix="mahjong-metrics-") as folder:
            os.environ[metrics.SHARED_FOLDER_VARIABLE] = folder
            listener.close()  # uvicorn opens its own, to share among the workers.
            uvicorn.run(
                app_factory, factory=True, host=host, port=port, workers=workers, **UVICORN_OPTIONS
            )
    _log.info("stopped")


def _announce_when_answering(host: str, port: int) -> None:
    own_address = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    while True:
        with suppress(OSError), closing(HTTPConnection(own_address, port)) as connection:
            connection.request("GET", "/healthz")
            connection.getresponse()
            break
        time.sleep(0.1)
    shown = f"[{host}]" if ":" in host else host
    print(f"Mahjong Race is serving at http://{shown}:{port}", flush=True)


def _stop_after(supervisor: BaseProcess) -> None:
    """A worker that outlived a killed supervisor would hold the port for ever."""
    supervisor.join()
    os.kill(os.getpid(), signal.SIGTERM)


def _stop_when_stdin_closes(server: uvicorn.Server) -> None:
    """The pipe closes however the parent ends, even by SIGKILL, on every system."""
    while os.read(sys.stdin.fileno(), 1024):
        pass
    server.should_exit = True
