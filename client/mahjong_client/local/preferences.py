"""What the game remembers between launches: settings, sign-ins and moves not yet saved."""

import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from filelock import FileLock
from pydantic import AfterValidator, BaseModel, ConfigDict

from mahjong_art import FaceSet
from mahjong_client.errors import LocalError
from mahjong_client.local.folders import PREFERENCES_FILE, unwritable
from mahjong_client.local.private_server import PRIVATE

FORMAT_VERSION = 1


class _StoredModel(BaseModel):
    model_config = ConfigDict(extra="allow")  # What a later release adds survives this one.


class SavedSignIn(_StoredModel):
    name: str
    token: str
    recovery_code: str
    """Empty where this computer was linked by a code, and so has never seen it."""


class ServerSignIns(_StoredModel):
    """Those of one server."""

    players: dict[str, SavedSignIn] = {}
    last_used: str | None = None
    bot: SavedSignIn | None = None
    interrupted_run: str | None = None
    """The run that was on screen when the window closed, or whose moves were not all sent."""
    interrupted_room: str | None = None


class Preferences(_StoredModel):
    version: int = FORMAT_VERSION
    server: str = PRIVATE
    sound: bool = True
    volume: Annotated[int, AfterValidator(lambda percent: min(max(percent, 0), 100))] = 100
    """In percent. One out of range is no reason to set the file aside."""
    full_screen: bool = False
    has_done_tutorial: bool = False
    reduced_motion: bool = False
    tile_faces: FaceSet | None = None
    """`None` leaves the faces to each game."""
    shows_waits: bool = True
    """At a four-player table, show what the hand is waiting for."""
    table_switches: dict[str, bool] = {}
    mutes_emotes: bool = False
    ghost: str | None = "leader"
    """A kind of ghost, or `friend:` and a name. `None` shows none."""
    servers: dict[str, ServerSignIns] = {}
    unsaved_moves: dict[str, list[str]] = {}

    def sign_ins(self, server: str) -> ServerSignIns:
        return self.servers.setdefault(server, ServerSignIns())


class PreferencesFile:
    def __init__(self, folder: Path) -> None:
        self._path = folder / PREFERENCES_FILE
        self.notice: str | None = None
        with self._locked():
            self.current = self._read()

    @contextmanager
    def edit(self) -> Iterator[Preferences]:
        """Change the file as it is now, so that two windows keep each other's changes."""
        with self._locked():
            self.current = self._read()
            yield self.current
            draft = self._path.with_suffix(".new")
            with open(draft, "w", encoding="utf-8", opener=_owner_only) as file:
                file.write(self.current.model_dump_json(indent=2))
                file.flush()
                os.fsync(file.fileno())
            draft.replace(self._path)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        try:
            with FileLock(self._path.with_suffix(".lock")):
                yield
        except OSError as error:
            raise unwritable(self._path, error) from error

    def _read(self) -> Preferences:
        try:
            stored = json.loads(self._path.read_bytes())  # From bytes, so a BOM or UTF-16 is fine.
            if isinstance(stored, dict) and stored.get("version", 0) > FORMAT_VERSION:
                raise LocalError(f"{self._path} is from a newer release. Upgrade Mahjong Race.")
            return Preferences.model_validate(stored)
        except FileNotFoundError:
            return Preferences()
        except (ValueError, TypeError, RecursionError):
            # It may hold the only copy of a recovery code, so it is kept.
            kept = self._path.replace(self._path.with_suffix(f".damaged-{time.time_ns()}"))
            self.notice = f"The saved settings could not be read. They were kept as {kept}."
            return Preferences()


def _owner_only(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
