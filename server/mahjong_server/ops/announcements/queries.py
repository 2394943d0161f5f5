"""What has been announced, and when the webhook may next be used, as all processes share them."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import delete, insert, select, update

from mahjong_server.infra.storage.schema import announcements, announcer
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.ops.announcements.delivery import Delivery, Outcome

_TURN_MS = 30_000  # Longer than a post can take, and all the delay if its process dies.
_GAP_MS = 1_000  # Slack takes one message a second.
_FIRST_RETRY_MS, _LONGEST_RETRY_MS = 5_000, 900_000
_KEPT_MS = 30 * 86_400_000
_UNANSWERED = "No answer has been recorded, so the message may or may not have been posted."


class LastPost(NamedTuple):
    tried_at: int
    report: str
    has_failed: bool
    is_gone: bool


async def begin_announcing(connection: Transaction, now: int) -> None:
    """For a process's start, when the address may be a new one."""
    revived = update(announcer).values(is_gone=False).returning(announcer.c.id)
    if await connection.scalar(revived) is None:
        first = insert(announcer).values(id=1, since=now, next_post_at=now, is_gone=False)
        await connection.execute(first)


async def announcing_since(connection: Transaction, now: int) -> int | None:
    """`None` while nothing may be posted."""
    query = select(announcer.c.since).where(announcer.c.next_post_at <= now, ~announcer.c.is_gone)
    since: int | None = await connection.scalar(query)
    return since


async def not_due(connection: Transaction, keys: Sequence[str], now: int) -> set[str]:
    is_not_due = announcements.c.retry_at.is_(None) | (announcements.c.retry_at > now)
    query = select(announcements.c.key).where(announcements.c.key.in_(keys), is_not_due)
    return set(await connection.scalars(query))


async def claim(connection: Transaction, key: str, now: int) -> bool:
    """Whether the caller alone may post this. From here on, it counts as perhaps posted."""
    is_free = select(announcer.c.id).where(announcer.c.next_post_at <= now, ~announcer.c.is_gone)
    if await connection.scalar(is_free.with_for_update()) is None:
        return False
    if await not_due(connection, [key], now):
        return False
    await connection.execute(update(announcer).values(next_post_at=now + _TURN_MS))
    earlier = delete(announcements).filter_by(key=key).returning(announcements.c.tries)
    tries = (await connection.scalar(earlier) or 0) + 1
    await connection.execute(
        insert(announcements).values(
            key=key, tries=tries, tried_at=now, outcome=Outcome.UNKNOWN.value, report=_UNANSWERED
        )
    )
    await connection.execute(delete(announcements).where(announcements.c.tried_at < now - _KEPT_MS))
    return True


async def record(connection: Transaction, key: str, delivery: Delivery, now: int) -> None:
    outcome, report, wait_ms = delivery
    rested = update(announcer).values(next_post_at=now + max(wait_ms, _GAP_MS))
    await connection.execute(rested.values(is_gone=outcome is Outcome.GONE))
    retry_at = None
    if outcome in (Outcome.FAILED, Outcome.GONE):
        tries = await connection.scalar(select(announcements.c.tries).filter_by(key=key))
        retry_at = now + min(_FIRST_RETRY_MS * 2 ** (tries - 1), _LONGEST_RETRY_MS)
    its_row = update(announcements).filter_by(key=key)
    await connection.execute(
        its_row.values(outcome=outcome.value, report=report, retry_at=retry_at)
    )


async def last_post(connection: Transaction) -> LastPost | None:
    query = select(announcements).where(announcements.c.outcome != Outcome.EMPTY.value)
    row = (await connection.execute(query.order_by(announcements.c.tried_at.desc()))).first()
    if row is None:
        return None
    is_gone = bool(await connection.scalar(select(announcer.c.is_gone)))
    return LastPost(row.tried_at, row.report, row.outcome != Outcome.POSTED, is_gone)
