"""Refusing those who ask too often. With Redis, all processes share one count."""

import math
import time
from collections import defaultdict, deque
from ipaddress import IPv6Address, ip_address, ip_network

from starlette.requests import HTTPConnection

from mahjong_protocol.problems import Code
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.shares import current_share

_HOUR_S = 3_600
_MOST_COUNTED = 2**30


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


def asker_of(connection: HTTPConnection) -> int | str:
    """The player if one is signed in, so that nobody spends a classmate's count."""
    share = current_share()
    return share.asker if share else address_of(connection)


class _HourlyCounts:
    """Each key's hour begins when it is first counted.

    The memory store of `limits` visits every key at every request, which a crowd makes ruinous.
    """

    def __init__(self) -> None:
        # Every player of the last hour is here, so the hour's end and the count share one number.
        self._tallies: dict[int | str, int] = {}
        self._oldest_first: deque[int | str] = deque()

    def wait_s(self, key: int | str, per_hour: int, is_spending: bool) -> float:
        now = int(time.monotonic())
        while self._oldest_first and self._tallies[self._oldest_first[0]] // _MOST_COUNTED <= now:
            del self._tallies[self._oldest_first.popleft()]
        tally = self._tallies.get(key, (now + _HOUR_S) * _MOST_COUNTED)
        ends_at, count = divmod(tally, _MOST_COUNTED)
        if count >= per_hour:
            return ends_at - now
        if is_spending:
            self._tallies[key] = tally + 1
            if not count:
                self._oldest_first.append(key)
        return 0


class RateLimits:
    def __init__(self, redis_url: str | None) -> None:
        self._own: defaultdict[str, _HourlyCounts] = defaultdict(_HourlyCounts)
        self._shared = None
        if redis_url:
            from mahjong_server.infra.redis_rate_counts import RedisRateCounts  # Slow to load.

            self._shared = RedisRateCounts(redis_url)

    async def spend(self, what: str, key: int | str, per_hour: int) -> None:
        """Count one, or refuse it. A limit of zero is off."""
        await self._check(what, key, per_hour, is_spending=True)

    async def require_room(self, what: str, key: int | str, per_hour: int) -> None:
        """Refuse if the limit has been reached, and count nothing."""
        await self._check(what, key, per_hour, is_spending=False)

    async def _check(self, what: str, key: int | str, per_hour: int, is_spending: bool) -> None:
        if not per_hour:
            return
        wait_s = (
            await self._shared.wait_s(what, key, per_hour, is_spending) if self._shared else None
        )
        if wait_s is None:
            wait_s = self._own[what].wait_s(key, per_hour, is_spending)
        if wait_s:
            raise Problem(
                Code.RATE_LIMITED,
                f"Too many {what}. Try again in {math.ceil(wait_s / 60)} min.",
                {"Retry-After": str(math.ceil(wait_s))},
            )
