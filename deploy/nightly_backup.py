#!/usr/bin/env python3
# A carriage return would break the line above, so .gitattributes keeps line ends LF.
"""Back up into a folder every night, at four by the server's time zone."""

import argparse
import subprocess
import sys
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

HOUR = 4
LOOK_EVERY = timedelta(minutes=10)
OVERDUE_AFTER = timedelta(hours=26)  # A day can last 25.


def last_taken(folder: Path) -> datetime:
    """Read from a marker, so that a restart takes no extra backup to push out an older one."""
    marker = _marker(folder)
    return datetime.fromtimestamp(marker.stat().st_mtime if marker.exists() else 0, UTC)


def is_due(taken: datetime, now: datetime) -> bool:
    """True also when the machine was off at the hour, or the backup failed."""
    hour = now.replace(hour=HOUR, minute=0, second=0, microsecond=0)
    return taken < (hour if hour <= now else hour - timedelta(days=1))


def back_up_if_due(folder: Path, keep: int, now: datetime) -> None:
    if not is_due(last_taken(folder), now):
        return
    folder.mkdir(parents=True, exist_ok=True)
    command = [sys.executable, "-m", "mahjong_server", "backup", str(folder), "--keep", str(keep)]
    if subprocess.run(command, check=False).returncode == 0:
        _marker(folder).touch()
    else:
        print("The backup failed, and will be tried again shortly.", file=sys.stderr)


def _marker(folder: Path) -> Path:
    return folder / ".last-nightly"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--keep", type=int, default=7, help="how many backups to keep")
    parser.add_argument("--check", action="store_true", help="only fail if a night was missed")
    arguments = parser.parse_args()
    if arguments.check:
        if datetime.now(UTC) - last_taken(arguments.folder) > OVERDUE_AFTER:
            sys.exit("There is no backup from last night. See this service's log.")
        return

    from mahjong_server.infra.settings import read_settings  # Too heavy for a check every minute.

    zone = read_settings().timezone
    while True:
        back_up_if_due(arguments.folder, arguments.keep, datetime.now(zone))
        time.sleep(LOOK_EVERY.total_seconds())


if __name__ == "__main__":
    main()
