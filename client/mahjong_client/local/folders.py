"""Where this computer keeps the game's data."""

import os
from pathlib import Path

from platformdirs import user_data_path

from mahjong_client.errors import LocalError

PREFERENCES_FILE = "preferences.json"


def data_folder() -> Path:
    named = os.environ.get("MAHJONG_DATA_DIR", "").strip()
    folder = Path(named).expanduser() if named else user_data_path("mahjong-race", appauthor=False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise unwritable(folder, error) from error
    return folder.absolute()


def unwritable(path: Path, error: OSError) -> LocalError:
    return LocalError(
        f"Cannot use {path}: {error.strerror}. Set MAHJONG_DATA_DIR to a folder you can write to."
    )
