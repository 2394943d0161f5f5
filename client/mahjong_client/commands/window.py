"""Opening the game. The private server is started first, and loads while the window does."""

import gc
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from mahjong_client.folders import PREFERENCES_FILE, data_folder
from mahjong_client.private_server import PRIVATE, PrivateServer

if TYPE_CHECKING:
    from mahjong_client.app import App
    from mahjong_client.ui.stage import Stage


def play(address: str | None, first_stop: "Callable[[Stage], object] | None" = None) -> None:
    with opened(address, first_stop) as app:
        favour_frames()
        app.run()


def favour_frames() -> None:
    """A garbage collection holds up a frame, and going through all that is loaded takes 60 ms."""
    gc.freeze()


@contextmanager
def opened(
    address: str | None, first_stop: "Callable[[Stage], object] | None" = None
) -> Iterator["App"]:
    folder = data_folder()
    private = PrivateServer(folder)
    try:
        if (address or _remembered_server(folder)) == PRIVATE:
            private.begin_loading()
        from mahjong_client.app import App

        with App(address, private, first_stop) as app:
            yield app
    finally:
        private.stop()


def _remembered_server(folder: Path) -> object:
    """A quick guess. Reading the preferences properly means loading Pydantic first."""
    try:
        return json.loads((folder / PREFERENCES_FILE).read_bytes())["server"]
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return PRIVATE
