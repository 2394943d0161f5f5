"""Refusing those who ask too often. With Redis, all processes share one count."""

import logging
import math
import time
from ipaddress import IPv6Address, ip_address, ip_network

from limits import RateLimitItem, RateLimitItemPerHour
from limits.aio.storage import MemoryStorage, RedisStorage
from limits.aio.strategies import MovingWindowRateLimiter
from limits.errors import StorageError
from starlette.requests import HTTPConnection

from mahjong_protocol.problems import Code
from mahjong_server.problems import Problem

_log = logging.getLogger(__name__)


def address_of(connection: HTTPConnection) -> str:
    """Who is asking. One IPv6 customer has a whole /64, so that counts as one address."""
    host = connection.client.host if connection.client else ""
    try:
        address = ip_address(host)
    except ValueError:
        return host
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return host


class RateLimits:
    def __init__(self, redis_url: str | None) -> None:
        self._own = MovingWindowRateLimiter(MemoryStorage())
        self._shared: MovingWindowRateLimiter | None = None
        if redis_url:
            from redis.asyncio import ConnectionPool  # Slow to load, and seldom needed.

            # redis-py reads the URL, as it does for news, so that one parser decides what it means.
            pool = ConnectionPool.from_url(redis_url, socket_timeout=1, socket_connect_timeout=1)
            storage = RedisStorage(
                "async+redis://unused:6379",  # The pool is what connects.
                wrap_exceptions=True,
                implementation="redispy",
                key_prefix="mahjong",
                connection_pool=pool,  # type: ignore[arg-type]
            )
            self._shared = MovingWindowRateLimiter(storage)

    async def spend(self, what: str, key: object, per_hour: int) -> None:
        """Count one, or refuse it. A limit of zero is off."""
        await self._check(what, str(key), per_hour, is_spending=True)

    async def require_room(self, what: str, key: object, per_hour: int) -> None:
        """Refuse if the limit has been reached, and count nothing."""
        await self._check(what, str(key), per_hour, is_spending=False)

    async def _check(self, what: str, key: str, per_hour: int, is_spending: bool) -> None:
        if not per_hour:
            return None
        rate = RateLimitItemPerHour(per_hour)
        if self._shared:
            try:
                return await _apply(self._shared, rate, what, key, is_spending)
            except StorageError as error:
                _log.warning("Counting alone while Redis is away: %s", error.storage_error)
        return await _apply(self._own, rate, what, key, is_spending)


async def _apply(
    limiter: MovingWindowRateLimiter, rate: RateLimitItem, what: str, key: str, is_spending: bool
) -> None:
    if await (limiter.hit if is_spending else limiter.test)(rate, what, key):
        return
    window = await limiter.get_window_stats(rate, what, key)
    wait_s = max(1, math.ceil(window.reset_time - time.time()))
    raise Problem(
        Code.RATE_LIMITED,
        f"Too many {what}. Try again in {math.ceil(wait_s / 60)} min.",
        {"Retry-After": str(wait_s)},
    )
