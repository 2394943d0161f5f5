"""Opening the game. The private server is started first, and loads while the window does."""

import gc
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from mahjong_client.local.folders import PREFERENCES_FILE, data_folder
from mahjong_client.local.private_server import PRIVATE, PrivateServer

if TYPE_CHECKING:  # They load pygame and Pydantic, which must wait until the server has started.
    from mahjong_client.app import App
    from mahjong_client.navigation import Navigator


def play(address: str | None, after_sign_in: "Callable[[Navigator], object] | None" = None) -> None:
    with opened(address, after_sign_in) as app:
        exempt_loaded_objects_from_gc()
        app.run()


def exempt_loaded_objects_from_gc() -> None:
    """A collection that scanned every loaded module would delay a frame by 60 ms."""
    gc.freeze()


@contextmanager
def opened(
    address: str | None, after_sign_in: "Callable[[Navigator], object] | None" = None
) -> Iterator["App"]:
    folder = data_folder()
    private = PrivateServer(folder)
    try:
        if (address or _remembered_server(folder)) == PRIVATE:
            private.begin_loading()
        from mahjong_client.app import App

        with App(address, private, after_sign_in) as app:
            yield app
    finally:
        private.stop()


def _remembered_server(folder: Path) -> object:
    """A quick guess. Reading the preferences properly means loading Pydantic first."""
    try:
        return json.loads((folder / PREFERENCES_FILE).read_bytes())["server"]
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return PRIVATE
