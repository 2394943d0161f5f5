"""Refusing those who ask too often."""

import math
import time

from limits import RateLimitItemPerHour
from limits.aio.storage import MemoryStorage
from limits.aio.strategies import MovingWindowRateLimiter

from mahjong_protocol.problems import Code
from mahjong_server.problems import Problem


class HourlyLimit:
    """At most `allowed` of something an hour for each key. Zero turns the limit off."""

    def __init__(self, allowed: int, what: str) -> None:
        self._rate = RateLimitItemPerHour(allowed)
        self._what = what
        self._limiter = MovingWindowRateLimiter(MemoryStorage())

    async def spend(self, key: str) -> None:
        if not self._rate.amount or await self._limiter.hit(self._rate, key):
            return
        window = await self._limiter.get_window_stats(self._rate, key)
        wait_s = max(1, math.ceil(window.reset_time - time.time()))
        raise Problem(
            Code.RATE_LIMITED,
            f"Too many {self._what}. Try again in {math.ceil(wait_s / 60)} min.",
            {"Retry-After": str(wait_s)},
        )
