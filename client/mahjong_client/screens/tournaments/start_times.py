"""A tournament's start, as it is typed and shown in this computer's time zone."""

import re
import unicodedata
from datetime import date, datetime, time

from mahjong_art.formatting import clock_text, counted
from mahjong_client.errors import LocalError

_DATE = re.compile(r"(\d{4})[-/. ](\d\d?)[-/. ](\d\d?)")
_TIME = re.compile(r"(\d\d?)(?:[:.h]?(\d\d))?(?:([ap])\.?m\.?)?")
_DAY_S = 86_400


def read_start(typed_date: str, typed_time: str) -> datetime:
    """Raises `LocalError`."""
    wall = datetime.combine(_read_date(typed_date), _read_time(typed_time))
    try:
        start = wall.astimezone()
    except (OSError, OverflowError, ValueError):
        raise LocalError("That date is too far from today.") from None
    if start.replace(tzinfo=None) != wall:
        raise LocalError("The clocks go forward then, and skip that time.")
    return start


def start_text(instant: datetime) -> str:
    local = instant.astimezone()
    return f"{local:%a} {local.day} {local:%b %Y, %H:%M}"


def countdown_text(seconds: int) -> str:
    if seconds >= 2 * _DAY_S:
        return counted(round(seconds / _DAY_S), "day")
    return clock_text(1000 * seconds, decimals=0) if seconds > 0 else "Starting…"


def _read_date(typed: str) -> date:
    found = _DATE.fullmatch(unicodedata.normalize("NFKC", typed).strip())
    try:
        return date(*map(int, found.groups() if found else (0, 0, 0)))
    except ValueError:
        raise LocalError("Type the date as year, month and day, such as 2027-03-14.") from None


def _read_time(typed: str) -> time:
    if found := _TIME.fullmatch("".join(unicodedata.normalize("NFKC", typed).lower().split())):
        hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
        if minute < 60 and (1 <= hour <= 12 if half else hour < 24):
            return time(hour % 12 + 12 * (half == "p") if half else hour, minute)
    raise LocalError("Type the time as 19:30, or as 7:30 pm.")
