"""Saving files where the player will look for them."""

import os
from itertools import count
from pathlib import Path

from platformdirs import user_downloads_path

from mahjong_client.errors import LocalError
from mahjong_client.local.folders import data_folder


def save_download(name: str, content: bytes) -> str:
    """Never overwrites. Returns a sentence that says where the file went."""
    folder = _downloads_folder()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path = _write_new(folder / Path(name).name, content)
    except OSError as error:
        raise LocalError(f"Cannot save in {folder}: {error.strerror}.") from error
    return f"Saved {path.name} in {folder}"


def _downloads_folder() -> Path:
    # Whoever names a data folder wants the game to write nowhere else.
    is_confined = bool(os.environ.get("MAHJONG_DATA_DIR", "").strip())
    return data_folder() / "downloads" if is_confined else user_downloads_path()


def _write_new(wanted: Path, content: bytes) -> Path:
    path, copies = wanted, count(2)
    while True:
        try:
            with path.open("xb") as file:
                file.write(content)
        except FileExistsError:
            path = wanted.with_stem(f"{wanted.stem}-{next(copies)}")
        else:
            return path
