"""The error that stops a command with a message, and the check that a folder is writable."""

import os
from contextlib import suppress
from pathlib import Path


class StartupError(Exception):
    """The message names the cause and the fix, and is all that the operator is shown."""


def require_writable(file: Path) -> None:
    """Find out now. SQLite would open a read-only file happily, and fail at the first player."""
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
    is_folder_usable = os.path.isdir(file.parent) and os.access(file.parent, os.W_OK | os.X_OK)
    if is_folder_usable and (not os.path.exists(file) or os.access(file, os.W_OK)):
        return
    user = os.getuid() if hasattr(os, "getuid") else os.getlogin()
    raise StartupError(
        f"Cannot write to {file if is_folder_usable else file.parent} as user {user}. "
        f"Give that user the folder (chown -R {user} {file.parent}), or choose another."
    )
