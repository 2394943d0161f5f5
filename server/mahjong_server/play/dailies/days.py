"""Calendar days in the server's time zone."""

import re
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from mahjong_engine.game import Day
from mahjong_protocol.problems import Code
from mahjong_server.infra.clock import to_datetime, to_ms
from mahjong_server.infra.problems import Problem

ONE_DAY = timedelta(days=1)


def date_at(now: int, zone: ZoneInfo) -> date:
    return to_datetime(now).astimezone(zone).date()


def end_of(day: date, zone: ZoneInfo) -> int:
    """The next midnight, which may be 23 or 25 hours after the last."""
    return to_ms(datetime.combine(day + ONE_DAY, time.min, zone))


def engine_day(day: date) -> Day:
    return (day - date.min).days


def calendar_day(day: Day) -> date:
    return date.min + day * ONE_DAY


def parse_day(text: str) -> date:
    try:
        if re.fullmatch(r"\d{4}-\d\d-\d\d", text):
            return date.fromisoformat(text)
    except ValueError:
        pass
    raise Problem(Code.INVALID_REQUEST, "A day is a date such as 2026-03-08, or 'today'.")
