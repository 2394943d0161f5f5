"""How the server is doing: who is on, who has been, and when it was last backed up."""

from datetime import date, timedelta
from typing import NamedTuple

from sqlalchemy import func, select

from mahjong_server.infra.storage.schema import last_backup, players, visits
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.players.attendance import DAYS_KEPT

ON_FOR_MINUTES = 3

_BACKUP_OVERDUE_MS = 26 * 3_600_000  # A day can last 25 hours.


class Glance(NamedTuple):
    on_now: list[str]
    players: int
    by_day: list[tuple[date, int]]
    """The oldest first, and today last."""
    backed_up_at: int | None
    is_backup_overdue: bool


async def take_glance(connection: Transaction, today: date, now: int) -> Glance:
    """It counts people, and no bots."""
    is_person = ~players.c.is_bot
    days = [today - timedelta(days=back) for back in reversed(range(DAYS_KEPT))]
    lately = visits.c.day >= days[-2], visits.c.seen_at > now - ON_FOR_MINUTES * 60_000
    on_now = select(players.c.name).where(
        is_person, players.c.id.in_(select(visits.c.player_id).where(*lately))
    )
    by_day = select(visits.c.day, func.count().label("people")).join(players).where(is_person)
    counts = {
        row.day: row.people for row in await connection.execute(by_day.group_by(visits.c.day))
    }
    backed_up_at = await connection.scalar(select(func.max(last_backup.c.taken_at)))
    return Glance(
        on_now=list(await connection.scalars(on_now.order_by(players.c.name_key))),
        players=await connection.scalar(select(func.count()).where(is_person)) or 0,
        by_day=[(day, counts.get(day, 0)) for day in days],
        backed_up_at=backed_up_at,
        is_backup_overdue=backed_up_at is None or now - backed_up_at > _BACKUP_OVERDUE_MS,
    )
