"""A weekly tournament's hour on the wall clock, and making each week's next."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from mahjong_server.infra.clock import to_datetime, to_ms
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.play.tournaments.queries import TournamentRow, change, insert_tournament

_WEEK = timedelta(weeks=1)


def wall_time(instant: int, zone: ZoneInfo) -> str:
    return to_datetime(instant).astimezone(zone).replace(tzinfo=None).isoformat()


def following_week(local_start: str, zone: ZoneInfo, after: int) -> tuple[str, int]:
    """The next wall time that is still to come, and its instant.

    As in a calendar, an hour that the clocks skip comes an hour late for that week alone, and one
    that they repeat is the first of the two.
    """
    local = datetime.fromisoformat(local_start) + _WEEK
    while (instant := to_ms(local.replace(tzinfo=zone))) <= after:
        local += _WEEK
    return local.isoformat(), instant


async def make_next(connection: Transaction, row: TournamentRow, now: int) -> None:
    """Hands `repeats` on to the new one. The caller holds the lock, so only one is made."""
    local_start, starts_at = following_week(row.local_start, ZoneInfo(row.zone), now)
    await change(connection, row, repeats=False)
    plan = row.plan._replace(starts_at=starts_at, local_start=local_start, repeats=True)
    await insert_tournament(connection, plan, now)
