"""The rate limits' hourly counts, kept in Redis so that all processes share them."""

import logging
import time

from limits import RateLimitItemPerHour
from limits.aio.storage import RedisStorage
from limits.aio.strategies import MovingWindowRateLimiter
from limits.errors import StorageError
from redis.asyncio import ConnectionPool

_log = logging.getLogger(__name__)
_PATIENCE_S = 1
_SHUN_S = 5


class RedisRateCounts:
    def __init__(self, redis_url: str) -> None:
        # redis-py reads the URL, as it does for pub/sub, so that one parser decides what it means.
        pool = ConnectionPool.from_url(
            redis_url, socket_timeout=_PATIENCE_S, socket_connect_timeout=_PATIENCE_S
        )
        storage = RedisStorage(
            "async+redis://unused:6379",  # The pool is what connects.
            wrap_exceptions=True,
            implementation="redispy",
            key_prefix="mahjong",
            connection_pool=pool,  # type: ignore[arg-type]
        )
        self._limiter = MovingWindowRateLimiter(storage)
        self._shunned_until = 0.0

    async def wait_s(
        self, what: str, key: int | str, per_hour: int, is_spending: bool
    ) -> float | None:
        """How long until there is room, which is 0 if there is now. `None` if Redis is away."""
        if (asked_at := time.monotonic()) < self._shunned_until:
            return None
        asked = RateLimitItemPerHour(per_hour), what, str(key)
        try:
            if await (self._limiter.hit if is_spending else self._limiter.test)(*asked):
                return 0
            window = await self._limiter.get_window_stats(*asked)
        except StorageError as error:
            _log.warning("Counting alone while Redis is away: %s", error.storage_error)
            if time.monotonic() - asked_at > _PATIENCE_S / 2:  # Or every request would wait too.
                self._shunned_until = time.monotonic() + _SHUN_S
            return None
        return max(1, window.reset_time - time.time())
